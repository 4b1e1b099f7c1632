#include <functional>
#include <ranges>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "throng/actors/damage.hpp"
#include "throng/schedulers/admission/doorkeeper.hpp"
#include "throng/spaces/checkpoints/archivist.hpp"
#include "throng/spaces/checkpoints/audit.hpp"
#include "throng/spaces/checkpoints/declarations.hpp"
#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/spaces/checkpoints/ledger.hpp"
#include "throng/spaces/checkpoints/saved_settings.hpp"
#include "throng/spaces/cluster.hpp"

namespace throng::detail {
namespace {

/// What space 0 deals out before it waits for the others to have taken it in.
constexpr std::size_t bytes_per_deal = std::size_t{4} << 20;

/// Leads the text of a misfit with the checkpoint's path.
void check_fit(const checkpoint_info& info, function_ref<void()> check) try {
  check();
} catch (const input_error& misfit) {
  throw input_error(fmt::format("cannot resume from {}: {}", info.path, misfit.what()));
}

}  // namespace

settings archivist::recall(settings options) {
  require_step_clock(options);
  recalled_ = std::make_unique<recollection>();
  if (home_.spaces_->rank() == 0) open_newest(options.resume);
  share_manifest();

  const saved::Manifest& manifest = recalled_->manifest;
  checkpoint_info& info = recalled_->info;
  info.step = manifest.step();
  for (const saved::Entry& note : manifest.notes()) info.notes[note.name()] = note.value();
  info.is_branch = changes_parameters(manifest.settings(), options.arguments);
  if (recalled_->file && !info.is_branch) own_.insert(std::filesystem::canonical(info.path));
  if (options.on_resume) options.on_resume(info);
  check_fit(info, [&] {
    recalled_->types.emplace(manifest);
    restore_settings(manifest.settings(), info.path, options);
  });
  // Set-up is about to run again, and has been logged once.
  recalled_->log_sink = std::exchange(options.log_sink, [](std::string_view /*lines*/) {});
  return options;
}

void archivist::open_newest(const std::string& folder) try {
  if (std::filesystem::is_regular_file(folder)) {
    throw input_error(folder + " is a file; to resume, name the folder of the checkpoints");
  }
  const checkpoint_folder found{folder};
  std::vector<std::string>& passed_over = recalled_->info.passed_over;
  for (const auto& [serial, path] : std::views::reverse(found.by_serial())) {
    try {
      recalled_->file = std::make_unique<checkpoint_reader>(path);
      recalled_->info.path = path;
      return;
    } catch (const damaged_checkpoint& damage) {
      passed_over.emplace_back(damage.what());
    }
  }
  if (passed_over.empty()) throw input_error(fmt::format("{} holds no checkpoint", folder));
  throw input_error(
      fmt::format("{} holds no whole checkpoint: {}", folder, fmt::join(passed_over, "; ")));
} catch (const std::system_error& error) {
  throw input_error(fmt::format("cannot resume from {}: {}", folder, error.code().message()));
}

void archivist::share_manifest() {
  auto& [info, manifest, types, file, log_sink] = *recalled_;
  std::string packed = file ? file->manifest().SerializeAsString() : "";
  std::tie(info.path, info.passed_over, packed) =
      home_.spaces_->gather_values(std::tuple{info.path, info.passed_over, packed}).front();
  if (!manifest.ParseFromString(packed)) throw_damaged_bytes();
}

void archivist::resume(const script_state& model) try {
  const saved::Manifest& manifest = recalled_->manifest;
  stage& blocks = home_.stage_;
  check_fit(recalled_->info, [&] {
    check_declarations(blocks.map(), model, manifest);
    // One default may follow from another parameter.
    if (!recalled_->info.is_branch) check_defaults(manifest.settings(), model.defaults);
  });
  const auto made = blocks.residents();
  for (resident* each : std::vector(made.begin(), made.end())) blocks.remove(*each);
  if (doorkeeper* door = blocks.door()) door->forget_all();

  restore_memories(model, manifest);
  restore_ledger(manifest.ledger(), home_.rules_.space == 0, blocks, *home_.lockstep_);
  restore_director();
  restore_space();
  load_parts();
  audit_numbers(blocks, home_.director_block_.births.lease);
  require_intact(manifest.step() <= end_of_time && blocks.next_wake() > manifest.step());
  if (doorkeeper* door = blocks.door()) door->review(manifest.step() + 1);
  blocks.settle();
  home_.meters_.bytes_sent = 0;
  home_.rules_.options.log_sink = std::move(recalled_->log_sink);
  home_.step_clock_.resume_after(manifest.step());
  recalled_.reset();
} catch (const damaged_bytes&) {
  throw damaged_checkpoint(recalled_->info.path +
                           " is damaged: its checksums are right, but not what they cover");
}

void archivist::restore_director() {
  const saved::Ledger& ledger = recalled_->manifest.ledger();
  block_image image{{}, recalled_->types->types_of(ledger.director())};
  image.bytes.put(ledger.director_image().data(), ledger.director_image().size());
  home_.director_block_ = block::load({}, image, ledger.director().block().last_turn());
  audit(home_.director_block_);
  home_.setup_rounds_ = ledger.setup_rounds();
}

void archivist::load_parts() {
  const auto take = [this](const wire::Frame& frame) {
    unpack_part(frame, home_.stage_.map(), std::bind_front(&archivist::adopt, this));
  };
  for (bool has_more = true; has_more;) {
    wire::Marker dealt;
    dealt.set_dealt(recalled_->file && deal_out_batch());
    has_more = home_.spaces_->gather(std::move(dealt), take).front().dealt();
  }
}

/// Returns whether there may be more.
bool archivist::deal_out_batch() {
  const atlas& map = home_.stage_.map();
  saved::Part head;
  block_image image;
  for (std::size_t dealt = 0; dealt < bytes_per_deal; dealt += image.bytes.size()) {
    if (!recalled_->file->read_part(head, image.bytes)) return false;
    image.types = recalled_->types->types_of(head);
    if (const part_label label = label_of(head, map); label.kind == part_label::queue) {
      deal_out_entrants(image.bytes.view());
    } else {
      deal_to(map.owner(label.identity.id), label, image);
    }
  }
  return true;
}

void archivist::deal_to(unsigned space, const part_label& label, const block_image& image) {
  space == 0 ? adopt(label, image) : home_.spaces_->send(space, frame_of(label, image));
}

void archivist::adopt(const part_label& label, const block_image& image) {
  if (label.kind == part_label::queue) return queue_entrants(image.bytes.view());
  const bool is_known = home_.stage_.find(label.identity.id) != nullptr;
  require_intact(is_known == (label.kind == part_label::mail));
  adopt_part(home_.stage_, label, image, recalled_->info.step + 1, audit);
}

}  // namespace throng::detail
