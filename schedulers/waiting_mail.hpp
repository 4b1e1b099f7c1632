#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "throng/actors/behavior_type.hpp"
#include "throng/actors/bytes.hpp"
#include "throng/schedulers/image.hpp"

namespace throng::detail {

/// One message, out of its parcel.
struct letter {
  run_header run;
  std::uint64_t time = 0;
  byte_buffer record = {};
  /// Counts from 1 in order of arrival.
  std::uint64_t number = 0;
};

/// The mail that an actor has not matched. It is kept by type, so that a behavior never looks
/// through mail for which it has no case: a worker with a long queue changes behavior for free.
class waiting_mail {
public:
  std::size_t size() const { return size_; }

  void add(letter mail);
  void remove(const letter& mail);
  /// The oldest letter after `number` that `reader` has a case for; any letter, given no reader.
  const letter* next_after(std::uint64_t number, const behavior_type* reader) const;

  void for_each(auto&& visit) const {
    for (const letter* mail = next_after(0, nullptr); mail != nullptr;
         mail = next_after(mail->number, nullptr)) {
      visit(*mail);
    }
  }

  void save(block_image& image) const;
  void load(image_reader& image);

private:
  using queue = std::map<std::uint64_t, letter>;

  queue& queue_for(const state_type* type);

  std::vector<std::pair<const state_type*, queue>> by_type_;
  std::uint64_t last_number_ = 0;
  std::size_t size_ = 0;
};

}  // namespace throng::detail
