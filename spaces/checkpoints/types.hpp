#pragma once

#include <mutex>
#include <span>
#include <vector>

#include <checkpoint.pb.h>

#include "throng/spaces/parts.hpp"

// Between a program's types, which are pointers, and a checkpoint's, which are names and fields.
namespace throng::detail {

saved::Type to_saved(const type_schema& schema);
/// Throws `input_error` with both lists if they differ. `subject` says whose they are.
void require_same_fields(const std::string& subject, const std::string& saved,
                         const std::string& now);

/// Numbers the types of the blocks that are being saved.
class type_numbering {
public:
  /// All of a part but its image, which has these types. Any thread may call this.
  saved::Part head_of(const part_label& label, std::span<const state_type* const> types);
  /// Throws `input_error` if one could not be told from another type of the program.
  void list_in(saved::Manifest& manifest) const;

private:
  std::mutex mutex_;
  std::vector<const state_type*> types_;
};

/// This program's type for each of a checkpoint's.
class type_matching {
public:
  /// Throws `input_error` if one is missing or has other fields.
  explicit type_matching(const saved::Manifest& manifest);

  std::vector<const state_type*> types_of(const saved::Part& head) const;

private:
  std::vector<const state_type*> types_;
};

part_label label_of(const saved::Part& head, const atlas& map);

}  // namespace throng::detail
