#include "throng/actors/parcel.hpp"

#include <algorithm>
#include <limits>

namespace throng::detail {

parcel::parcel(block_id to, mail_class kind, std::span<const std::byte> runs)
    : to_(to), kind_(kind) {
  bytes_.put(runs.data(), runs.size());
  if (kind != mail_class::delayed) return;
  due_ = never;
  for_each_record([this](const run_header& run, const std::byte* record) {
    due_ = std::min(due_, due_of(run, record));
  });
}

void parcel::append(const run_header& run, const std::byte* record) {
  run_header open;
  if (open_run_ != no_run) open = load_bytes<run_header>(bytes_.data() + open_run_);
  if (!open.is_like(run) || open.count == std::numeric_limits<decltype(open.count)>::max()) {
    open = run;
    open.count = 0;
    open_run_ = bytes_.size();
    bytes_.extend(sizeof open);
  }
  ++open.count;
  store_bytes(bytes_.data() + open_run_, open);
  bytes_.put(record, run.record_size);
}

parcel parcel::split_front(std::size_t& budget) {
  parcel front{to_, kind_};
  open_run_ = no_run;
  for (; budget != 0 && !empty(); --budget) {
    auto run = load_bytes<run_header>(bytes_.data() + first_run_);
    front.append(run, bytes_.data() + first_run_ + sizeof run);
    // The header moves up over the record that has left.
    first_run_ += run.record_size;
    if (--run.count == 0) {
      first_run_ += sizeof run;
    } else {
      store_bytes(bytes_.data() + first_run_, run);
    }
  }
  return front;
}

}  // namespace throng::detail
