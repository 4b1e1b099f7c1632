#include "throng/schedulers/parking/spill_file.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <map>
#include <mutex>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "throng/support/errors.hpp"
#include "throng/support/transfer.hpp"

namespace throng::detail {

class spill_file::disk {
public:
  explicit disk(std::string folder) : folder_(std::move(folder)) {}
  disk(const disk&) = delete;
  disk& operator=(const disk&) = delete;
  ~disk() {
    if (descriptor_ >= 0) ::close(descriptor_);
  }

  /// Room comes in few sizes, so that what is given back suits what comes next.
  static std::size_t room_for(std::size_t size) {
    const std::size_t unit = std::max<std::size_t>(std::bit_floor(size) / 8, 4096);
    return (size + unit - 1) / unit * unit;
  }

  off_t take(std::size_t size) {
    const std::scoped_lock lock{mutex_};
    if (descriptor_ < 0) open();
    std::vector<off_t>& spare = spare_[room_for(size)];
    if (spare.empty()) return std::exchange(end_, end_ + static_cast<off_t>(room_for(size)));
    const off_t start = spare.back();
    spare.pop_back();
    return start;
  }

  void give_back(off_t start, std::size_t size) {
    const std::scoped_lock lock{mutex_};
    spare_[room_for(size)].push_back(start);
  }

  void transfer(auto move, auto bytes, off_t at) const try {
    transfer_all(move, descriptor_, bytes, static_cast<std::uint64_t>(at));
  } catch (const std::system_error& error) {
    fail(error.code().value());
  }

  void read_ahead(off_t start, std::size_t size) const {
    ::posix_fadvise(descriptor_, start, static_cast<off_t>(size), POSIX_FADV_WILLNEED);
  }

  // Not O_TMPFILE, which network file systems lack.
  void open() {
    if (folder_.empty()) {
      const char* const usual = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
      folder_ = usual != nullptr && *usual != '\0' ? usual : "/var/tmp";
    }
    std::string path = folder_ + "/throng-XXXXXX";
    descriptor_ = ::mkostemp(path.data(), O_CLOEXEC);
    if (descriptor_ < 0 || ::unlink(path.c_str()) != 0) fail(errno);
  }

private:
  [[noreturn]] void fail(int cause) const {
    throw run_error(fmt::format("cannot park on the disk of {}: {}; choose another --spill-dir",
                                folder_, std::generic_category().message(cause)));
  }

  std::string folder_;
  std::mutex mutex_;
  int descriptor_ = -1;
  off_t end_ = 0;
  std::map<std::size_t, std::vector<off_t>> spare_;
};

class spill_file::extent final : public stowage {
public:
  extent(std::shared_ptr<disk> on, std::size_t size)
      : disk_(std::move(on)), size_(size), start_(disk_->take(size)) {}
  extent(const extent&) = delete;
  extent& operator=(const extent&) = delete;
  ~extent() override { disk_->give_back(start_, size_); }

  void write(std::span<const std::byte> bytes) const { disk_->transfer(::pwrite, bytes, start_); }
  void read(std::size_t offset, std::span<std::byte> into) const override {
    disk_->transfer(::pread, into, start_ + static_cast<off_t>(offset));
  }
  void read_ahead() const override { disk_->read_ahead(start_, size_); }

private:
  std::shared_ptr<disk> disk_;
  std::size_t size_;
  off_t start_;
};

spill_file::spill_file(const std::string& folder) {
  for (auto& each : disks_) each = std::make_shared<disk>(folder);
  // A mistyped folder shows now, and not hours into the run.
  if (!folder.empty()) disks_.front()->open();
}

stowed spill_file::write(std::span<const std::byte> bytes) {
  static std::atomic<std::size_t> writers = 0;
  thread_local const std::size_t writer = writers++;
  auto room = std::make_shared<extent>(disks_[writer % disks_.size()], bytes.size());
  room->write(bytes);
  written_ += bytes.size();
  return {std::move(room), 0, bytes.size()};
}

}  // namespace throng::detail
