#include "throng/actors/parcel.hpp"

#include <algorithm>

namespace throng::detail {
namespace {

/// Leads each parcel in a bundle.
struct parcel_label {
  block_id to;
  std::uint64_t kind;
  std::uint64_t size;
};

}  // namespace

parcel::parcel(block_id to, mail_class kind, std::span<const std::byte> runs)
    : to_(to), kind_(kind) {
  bytes_.put(runs.data(), runs.size());
  if (kind != mail_class::delayed) return;
  due_ = never;
  for_each_record([this](const run_header& run, const std::byte* record) {
    due_ = std::min(due_, due_of(run, record));
  });
}

void parcel::stow(stowed copy) {
  away_ = std::make_unique<absence>(absence{std::move(copy), message_count()});
  bytes_ = {};
  first_run_ = 0;
  open_ = {};
}

void parcel::recall() {
  if (is_stowed()) std::exchange(away_, nullptr)->runs.append_to(bytes_);
}

std::string parcel::copy_of_runs() const {
  if (is_stowed()) return away_->runs.text();
  return {reinterpret_cast<const char*>(runs().data()), runs().size()};
}

parcel parcel::bundle(std::span<const parcel> parcels, const stower& disk) {
  parcel all{0, mail_class::bundle};
  all.due_ = never;
  byte_buffer bytes;
  std::uint64_t message_count = 0;
  for (const parcel& each : parcels) {
    const parcel_label label{each.to_, static_cast<std::uint64_t>(each.kind_), each.size()};
    bytes.put(&label, sizeof label);
    bytes.put(each.runs().data(), each.size());
    message_count += each.message_count();
    all.due_ = std::min(all.due_, each.due_);
  }
  all.away_ = std::make_unique<absence>(absence{disk.write(bytes.view()), message_count});
  return all;
}

std::vector<parcel> parcel::unbundle() const {
  byte_buffer bytes;
  away_->runs.append_to(bytes);
  std::vector<parcel> parcels;
  for (byte_reader in{bytes.data(), bytes.size()}; in.left != 0;) {
    const auto [to, kind, size] = load_bytes<parcel_label>(in.take(sizeof(parcel_label)));
    parcels.emplace_back(to, static_cast<mail_class>(kind), std::span{in.take(size), size});
  }
  return parcels;
}

parcel parcel::copy_for(block_id block) const {
  parcel copy{block, kind_, runs()};
  if (is_stowed()) away_->runs.append_to(copy.bytes_);
  copy.due_ = due_;
  return copy;
}

void parcel::append(const parcel& later) {
  bytes_.put(later.runs().data(), later.runs().size());
  due_ = std::min(due_, later.due_);
  open_ = {};
}

std::uint64_t parcel::message_count() const {
  if (is_stowed()) return away_->message_count;
  std::uint64_t count = 0;
  if (kind_ == mail_class::control) return count;
  for_each_run([&count](const run_header& run, const std::byte*) { count += run.count; });
  return count;
}

parcel parcel::split_front(std::size_t& budget) {
  parcel front{to_, kind_};
  open_ = {};
  while (budget != 0 && !empty()) {
    auto run = load_bytes<run_header>(bytes_.data() + first_run_);
    run_header taken = run;
    taken.count = static_cast<std::uint16_t>(std::min<std::size_t>(run.count, budget));
    const std::size_t size = std::size_t{taken.count} * run.record_size;
    front.bytes_.put(&taken, sizeof taken);
    front.bytes_.put(bytes_.data() + first_run_ + sizeof run, size);
    budget -= taken.count;
    // The header moves up over the records that have left.
    first_run_ += size;
    run.count -= taken.count;
    if (run.count == 0) {
      first_run_ += sizeof run;
    } else {
      store_bytes(bytes_.data() + first_run_, run);
    }
  }
  return front;
}

void stower::operator()(parcel& mail) const {
  constexpr std::size_t worth_a_write = 1024;
  if (mail.runs().size() >= worth_a_write && is_needed()) mail.stow(write(mail.runs()));
}

}  // namespace throng::detail
