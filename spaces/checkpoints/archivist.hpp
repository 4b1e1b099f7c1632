#pragma once

#include <exception>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "throng/spaces/checkpoints/checkpoint.hpp"
#include "throng/spaces/checkpoints/file_reader.hpp"
#include "throng/spaces/checkpoints/file_writer.hpp"
#include "throng/spaces/checkpoints/folder.hpp"
#include "throng/spaces/checkpoints/types.hpp"
#include "throng/spaces/space.hpp"

namespace throng::detail {

/// Writes a space's checkpoints, and resumes it from one. All spaces make each call together, and
/// space 0 alone touches the folder.
class archivist {
public:
  /// Made before the rest of `home`, whose settings `recall` gives.
  explicit archivist(space& home) : home_(home) {}

  /// Comes between two steps. Returns, in every space, what kept the checkpoint from being written,
  /// which leaves the run sound. It throws if the run is not.
  std::exception_ptr write(const std::string& folder, const checkpoint_options& options,
                           const script_state& model);

  /// For space 0 alone: whether it has checkpoints, and none that this run wrote or goes on from.
  bool is_another_runs(const std::filesystem::path& folder) const;

  /// Finds the checkpoint of `settings::resume`, and returns the settings with the saved ones.
  settings recall(settings options);
  /// Follows step 0, which leaves the runtime with nothing half done, as any step does. Replaces
  /// all that the model function has made by what was recalled.
  void resume(const script_state& model);

private:
  /// What lasts from `recall` to `resume`.
  struct recollection {
    checkpoint_info info;
    saved::Manifest manifest;
    std::optional<type_matching> types;
    /// In space 0.
    std::unique_ptr<checkpoint_reader> file;
    std::function<void(std::string_view)> log_sink;
  };

  static void require_step_clock(const settings& options);

  // archivist_writing.cpp
  struct draft;
  std::optional<std::uint64_t> last_own_in(const checkpoint_folder& folder) const;
  std::unique_ptr<draft> begin_draft(const std::filesystem::path& folder,
                                     const checkpoint_options& options, const script_state& model);
  void write_director(draft& into);
  void write_own_parts(draft& into);
  void write_part(draft& into, const part_label& label, const block_image& image);
  void commit(draft& whole);

  // archivist_spaces.cpp
  std::vector<saved::Space> gather_spaces();
  void restore_space();
  void hand_in_parts();
  void collect_parts(function_ref<bool()> wants_more, part_taker take);

  // archivist_resuming.cpp
  void open_newest(const std::string& folder);
  void share_manifest();
  void restore_director();
  void load_parts();
  bool deal_out_batch();
  void deal_to(unsigned space, const part_label& label, const block_image& image);
  void adopt(const part_label& label, const block_image& image);

  // archivist_queues.cpp
  void save_queue(part_taker take);
  void deal_out_entrants(std::span<const std::byte> part);
  void queue_entrants(std::span<const std::byte> part);

  space& home_;
  std::unique_ptr<recollection> recalled_;
  /// The checkpoints that this run has written or goes on from, by their canonical paths.
  std::set<std::filesystem::path> own_;
};

}  // namespace throng::detail
