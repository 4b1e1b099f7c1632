#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "throng/cli/output/file_change.hpp"
#include "throng/cli/request/request.hpp"
#include "throng/cli/system/transient_folder.hpp"

namespace throng::cli {

/// Space 0's private stand-ins for folders that its launcher's `custodian` holds. Most files in
/// them are blanks, which only keep a name taken. Until it is filled, every folder stands for
/// itself and nothing is sent.
class mirror {
public:
  /// Takes the launcher's handover of the folders that `asked` names. Changes then go to `send`.
  /// What it held for an earlier run is dropped.
  void fill(const request& asked, const std::function<file_change()>& receive, change_sink send);

  /// Where to read and write in place of a folder that the user named.
  std::filesystem::path stand_in(const std::filesystem::path& typed) const;
  /// The message with the user's folders in place of their stand-ins.
  std::string as_typed(std::string message) const;

  /// Sends what a file of `--out` now has from `offset` on.
  void send_tail(const std::filesystem::path& file, std::uint64_t offset);
  /// Sends a new file of `--out`.
  void send_file(const std::filesystem::path& file);
  /// Sends whatever else has been written or removed.
  void settle();

private:
  struct folder {
    std::filesystem::path typed;
    /// The same for two flags that name one folder.
    std::filesystem::path local;
    /// On the launcher's machine.
    std::string canonical;
  };

  void open(const file_change& news);
  void send_whole(folder_number number, const std::filesystem::path& file);
  void settle(folder_number number);
  void note_as_sent(const std::filesystem::path& file);

  /// It stays until no thread can `settle`, which would take its going for the run's wish.
  std::optional<transient_folder> root_;
  change_sink send_;
  std::array<folder, folder_count> folders_;
  /// The files that the launcher has too.
  std::set<std::filesystem::path> sent_;
};

}  // namespace throng::cli
