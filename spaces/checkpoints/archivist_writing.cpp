#include <limits>
#include <mutex>

#include <fmt/format.h>

#include "throng/spaces/checkpoints/archivist.hpp"
#include "throng/spaces/checkpoints/declarations.hpp"
#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/spaces/checkpoints/ledger.hpp"
#include "throng/spaces/checkpoints/saved_settings.hpp"
#include "throng/spaces/wire.hpp"

namespace throng::detail {

/// A checkpoint in the making, in space 0.
struct archivist::draft {
  checkpoint_folder earlier;
  /// The serial of this run's last.
  std::optional<std::uint64_t> previous;
  std::filesystem::path path;
  checkpoint_writer file{path};
  type_numbering types = {};
  saved::Manifest manifest = {};
  std::mutex manifest_mutex = {};
};

void archivist::require_step_clock(const settings& options) {
  if (options.clock == clock_kind::steps) return;
  throw input_error("checkpoints need the step clock, not the real one");
}

std::exception_ptr archivist::write(const std::string& folder, const checkpoint_options& options,
                                    const script_state& model) {
  std::exception_ptr refusal;
  // After a refusal nothing more is tried, but the spaces still keep in step.
  const auto attempt = [&](function_ref<void()> work) {
    try {
      if (!refusal) work();
    } catch (const std::system_error& error) {
      refusal = std::make_exception_ptr(run_error(
          fmt::format("cannot write a checkpoint of step {} into {}: {}; any earlier ones are kept",
                      home_.now(), folder, error.code().message())));
    } catch (const input_error&) {
      refusal = std::current_exception();
    }
  };
  attempt([this] {
    require_step_clock(home_.options());
    if (home_.is_acting_) throw input_error("a checkpoint is written between steps, not in one");
  });
  if (refusal) return refusal;

  const std::vector<saved::Space> spaces = gather_spaces();
  if (home_.rules_.space == 0) {
    std::unique_ptr<draft> made;
    attempt([&] {
      made = begin_draft(folder, options, model);
      made->manifest.mutable_spaces()->Add(spaces.begin(), spaces.end());
      write_director(*made);
      write_own_parts(*made);
    });
    collect_parts([&] { return !refusal; },
                  [&](const part_label& label, const block_image& image) {
                    attempt([&] { write_part(*made, label, image); });
                  });
    attempt([&] { commit(*made); });
  } else {
    hand_in_parts();
  }

  const std::string news = home_.share(refusal ? pack(refusal).SerializeAsString() : "").front();
  wire::Failure failure;
  return !news.empty() && failure.ParseFromString(news) ? unpack(failure) : nullptr;
}

std::optional<std::uint64_t> archivist::last_own_in(const checkpoint_folder& folder) const {
  std::optional<std::uint64_t> last;
  for (const auto& [serial, path] : folder.by_serial()) {
    if (own_.contains(path)) last = serial;
  }
  return last;
}

bool archivist::is_another_runs(const std::filesystem::path& folder) const {
  const checkpoint_folder found{std::filesystem::weakly_canonical(folder)};
  return !found.by_serial().empty() && !last_own_in(found);
}

std::unique_ptr<archivist::draft> archivist::begin_draft(const std::filesystem::path& folder,
                                                         const checkpoint_options& options,
                                                         const script_state& model) {
  make_folder(folder);
  if (!options.overwrite && is_another_runs(folder)) {
    throw input_error(fmt::format("{} holds another run's checkpoints", folder.string()));
  }

  const checkpoint_folder earlier{std::filesystem::canonical(folder)};
  auto made =
      std::make_unique<draft>(earlier, last_own_in(earlier), earlier.path_for_next(home_.now()));
  saved::Manifest& manifest = made->manifest;
  manifest.set_step(home_.now());
  *manifest.mutable_settings() = save_settings(home_.rules_, model);
  save_declarations(home_.stage_.map(), model, manifest);
  for (const auto& [name, value] : options.notes) {
    saved::Entry& note = *manifest.add_notes();
    note.set_name(name);
    note.set_value(value);
  }
  save_ledger(home_.stage_, *home_.lockstep_, *manifest.mutable_ledger());
  return made;
}

void archivist::write_director(draft& into) {
  block& director = home_.director_block_;
  const block_image image = director.save();
  saved::Ledger& ledger = *into.manifest.mutable_ledger();
  *ledger.mutable_director() = into.types.head_of(
      {part_label::block, director.identity, director.clocks.last_turn()}, image.types);
  ledger.set_director_image(image.bytes.data(), image.bytes.size());
  ledger.set_setup_rounds(home_.setup_rounds_);
}

void archivist::write_own_parts(draft& into) {
  const auto write_one = [&](const part_label& label, const block_image& image) {
    write_part(into, label, image);
  };
  // Each thread writes what it has encoded while that is still in its cache.
  stage& blocks = home_.stage_;
  blocks.parking().hold_each(home_.crew_, blocks.residents(), access::read,
                             [&](resident& each, unsigned /*member*/) {
                               save_parts(each.state, home_.rules_.overflow, write_one);
                             });
  save_queue(write_one);
}

void archivist::write_part(draft& into, const part_label& label, const block_image& image) {
  into.file.add(into.types.head_of(label, image.types), image.bytes.view());
  // Where the balancer has put a block means nothing on another layout.
  if (label.kind != part_label::block || !label.identity.pinned) return;
  const auto space = home_.stage_.map().placement(label.identity.id);
  if (!space) return;
  const std::scoped_lock lock{into.manifest_mutex};
  saved::Ledger::Placement& named = *into.manifest.mutable_ledger()->add_placements();
  named.set_block(label.identity.id);
  named.set_space(*space);
}

void archivist::commit(draft& whole) {
  whole.types.list_in(whole.manifest);
  own_.insert(whole.path);  // First, since a commit may fail after the file has its name.
  whole.file.commit(whole.manifest);
  // The one before stays, in case this one is damaged later. Another run's must not stand in.
  whole.earlier.remove_before(whole.previous.value_or(std::numeric_limits<std::uint64_t>::max()));
}

}  // namespace throng::detail
