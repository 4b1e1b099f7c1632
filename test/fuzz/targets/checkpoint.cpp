// A byte that picks a saved run, and then patches to its checkpoint. Each is a position in two
// bytes, a length in one, and the new bytes. The checksums are mended, and the run goes on for some
// steps.

#include <array>
#include <filesystem>

#include "test/fuzz/target.hpp"
#include "test/spaces/checkpoints/fair.hpp"
#include "test/support/scratch_folder.hpp"
#include "throng/io/graphs/generators.hpp"
#include "throng/spaces/checkpoints/file_format.hpp"

namespace throng::test {
namespace {

struct junction : vertex<std::uint32_t> {
  std::uint32_t heard = 0;
  THRONG_STATE(junction, heard)

  void gossip(vertex_context<junction>& self, std::span<const std::uint32_t> news) {
    for (const std::uint32_t each : news) heard += each;
    if (self.random().chance(0.8)) self.send_to_neighbors(heard + 1);
    if (self.random().chance(0.02)) self.kill();
  }
};

struct rambler : agent<junction> {
  THRONG_STATE(rambler)

  void roam(agent_context<junction>& self) const {
    if (!self.neighbors().empty()) self.migrate(self.neighbors().back());
  }
};

void crossroads(model& m) {
  const auto roads = m.graph<junction>(grid_graph(6, 4), {.per_block = 8});
  const auto ramblers = m.agents<rambler>(roads, scattered(6));
  m.each_step([=] {
    roads.superstep<&junction::gossip>();
    ramblers.call_all<&rambler::roam>();
  });
}

struct saved_sample {
  saved_sample(model_function model, settings options) : build(std::move(model)) {
    const scratch_folder folder;
    options.threads = 1;
    simulation run{build, options};
    run.do_all(9);
    run.write_checkpoint(folder.path());
    file = folder.read(*folder.names().begin());
  }

  model_function build;
  std::string file;
};

void apply_patches(std::string& file, std::string_view patches) {
  for (const auto byte = [&](std::size_t nth) { return static_cast<std::uint8_t>(patches[nth]); };
       patches.size() > 3;) {
    const std::size_t at = (byte(0) + 256U * byte(1)) % file.size();
    const std::string_view bytes = patches.substr(3, byte(2) % 8U + 1);
    bytes.copy(&file[at], file.size() - at);
    patches.remove_prefix(3 + bytes.size());
  }
}

void mend_checksums(std::string& file) {
  using detail::record_header;
  std::span rest = std::span{file}.subspan(detail::checkpoint_magic.size());
  while (rest.size() >= sizeof(record_header)) {
    std::byte* const start = std::as_writable_bytes(rest).data();
    const auto [message, bulk, checksum] = detail::load_bytes<record_header>(start);
    rest = rest.subspan(sizeof(record_header));
    if (message > rest.size() || bulk > rest.size() - message) return;
    detail::store_bytes(start, record_header::of({rest.data(), message},
                                                 std::as_bytes(rest.subspan(message, bulk))));
    rest = rest.subspan(message + bulk);
  }
}

const bool checkpoints = add_fuzz_target([](std::string_view input) {
  static const std::array<saved_sample, 3> samples{
      {{fair, {}}, {crossroads, {}}, {fair, {.max_live = 20, .parking = parking_kind::admit}}}};
  if (input.empty()) return;
  auto [build, file] = samples[static_cast<std::uint8_t>(input.front()) % samples.size()];
  apply_patches(file, input.substr(1));
  mend_checksums(file);
  const std::filesystem::path path = saved_as("000001-step-9.checkpoint", file);
  simulation run{build, {.threads = 1, .resume = path.parent_path()}};
  try {
    run.do_all(3);
    run.digest();
  } catch (const run_error&) {
    // Handlers may fail on state that no run could have given them.
    expect(input.size() > 1);
  }
});

}  // namespace
}  // namespace throng::test
