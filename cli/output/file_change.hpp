#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace throng::cli {

/// The folders of `--out`, `--checkpoint` and `--resume` go by these numbers between processes.
enum folder_number : std::uint8_t { for_out, for_checkpoint, for_resume, folder_count };

/// What a launcher and space 0 tell each other of a folder. They take effect in the order sent.
struct file_change {
  enum kind_type : std::uint8_t {
    /// The file holds `bytes` at `offset`, and ends there.
    write,
    /// The same of the folder's draft, which no reader takes for a file of the run.
    write_draft,
    /// The draft becomes the file.
    commit_draft,
    remove,

    // The rest come from the launcher.

    /// The folder exists, and `bytes` is its canonical path there.
    open_folder,
    make_subfolder,
    end_of_handover,
  };

  kind_type kind = end_of_handover;
  folder_number folder = for_out;
  std::string name = {};
  std::uint64_t offset = 0;
  std::string bytes = {};

  /// Where `name` lies in `holder`. Throws `run_error` if it would lead elsewhere.
  std::filesystem::path path_in(const std::filesystem::path& holder) const;
  /// Writes `bytes` at `offset` of `file`, and ends it there.
  void write_to(const std::filesystem::path& file) const;
};

using change_sink = std::function<void(const file_change&)>;

/// Sends `file` from `piece.offset` on, in one or more pieces of bounded size.
void send_in_pieces(const std::filesystem::path& file, file_change piece, const change_sink& send);

/// Whether it is one of the locks and drafts that each process keeps for itself.
bool is_housekeeping(std::string_view name);

/// One line of plain text, as a notice needs.
std::string to_line(const file_change& change);
/// Throws `run_error` if the line is anything else.
file_change change_in(std::string_view line);

}  // namespace throng::cli
