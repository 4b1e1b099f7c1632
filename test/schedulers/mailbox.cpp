#include "throng/schedulers/mailbox.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include <doctest/doctest.h>

#include "throng/actors/outbox.hpp"
#include "throng/actors/random.hpp"
#include "throng/actors/state.hpp"
#include "throng/schedulers/parking/bundles.hpp"
#include "throng/support/errors.hpp"

namespace throng::detail {
namespace {

struct serial {
  THRONG_STATE(serial)
};

class shelf_in_memory final : public stowage {
public:
  shelf_in_memory(std::span<const std::byte> bytes, std::shared_ptr<int> census)
      : bytes_(bytes.begin(), bytes.end()), census_(std::move(census)) {}

  void read(std::size_t offset, std::span<std::byte> into) const override {
    std::ranges::copy(std::span{bytes_}.subspan(offset, into.size()), into.begin());
  }
  void read_ahead() const override {}

private:
  std::vector<std::byte> bytes_;
  std::shared_ptr<int> census_;
};

/// Stands in for the spill files.
struct mock_disk {
  long pieces() const { return census.use_count() - 1; }

  std::shared_ptr<int> census = std::make_shared<int>();
  mutable std::size_t bytes_written = 0;
  stower stow{[] { return true; },
              [this](std::span<const std::byte> bytes) {
                bytes_written += bytes.size();
                return stowed{std::make_shared<shelf_in_memory>(bytes, census), 0, bytes.size()};
              }};
};

/// Adds a record of `size` bytes that is known by its number, and is delayed unless `due` is 0.
void add_numbered(parcel& mail, std::uint32_t number, std::size_t size, tick due = 0) {
  std::vector<std::byte> record(size + (due != 0 ? sizeof due : 0));
  envelope{0, 0, number}.store(record.data());
  if (due != 0) store_bytes(&record[size], due);
  mail.append(
      {.type = &state_type_of<serial>, .record_size = static_cast<std::uint32_t>(record.size())},
      record.data());
}

std::vector<std::uint32_t> numbers_in(std::span<const parcel> parcels) {
  std::vector<std::uint32_t> numbers;
  for (const parcel& mail : parcels) {
    mail.for_each_record([&](const run_header& /*run*/, const std::byte* record) {
      numbers.push_back(load_bytes<envelope>(record).order);
    });
  }
  return numbers;
}

mailbox reloaded(mailbox& mail, const stower& disk) {
  mailbox copy;
  block_image image;
  const auto load = [&] {
    REQUIRE(image.bytes.size() < (2U << 20));
    image_reader in{image};
    copy.load(in);
  };
  mail.save(image, disk, load);
  load();
  return copy;
}

TEST_CASE("mail falls due in the order posted, whenever it is stowed or reloaded") {
  for (std::uint64_t seed = 0; seed != 12; ++seed) {
    CAPTURE(seed);
    auto random = random_for(seed);
    const mock_disk disk;
    const tick horizon = seed % 2 == 0 ? 4 : 400;
    const std::size_t size = seed % 3 == 0 ? 9000 : 40;
    mailbox mail;
    std::map<tick, std::vector<std::uint32_t>> expected;
    std::uint32_t number = 0;
    for (tick now = 0; now < 20 || !expected.empty(); ++now) {
      for (const mail_class kind : {mail_class::delayed, mail_class::prompt}) {
        for (auto parcels = now < 20 ? random.below(now == 3 ? 200U : 8U) : 0; parcels != 0;
             --parcels) {
          parcel sent{0, kind};
          for (auto count = random.between(1, 20); count != 0; --count) {
            const tick due = kind == mail_class::delayed ? now + random.below(horizon) + 1 : 0;
            add_numbered(sent, ++number, size, due);
            expected[std::max(due, now)].push_back(number);
          }
          mail.post(std::move(sent));
          if (random.chance(0.2)) mail.stow(disk.stow);
        }
      }
      if (random.chance(now < 20 ? 0.2 : 0.01)) mail = reloaded(mail, disk.stow);
      if (random.chance(0.3)) mail.stow(disk.stow);
      std::vector<parcel> taken;
      mail.take_step(now, taken, disk.stow);
      REQUIRE(numbers_in(taken) == expected[now]);
      expected.erase(now);
      REQUIRE(mail.next_delayed() == (expected.empty() ? never : expected.begin()->first));
    }
    CHECK(mail.loose_bytes() == 0);
    CHECK(disk.pieces() == 0);
  }
}

TEST_CASE("many small parcels, or many days, leave few pieces on disk") {
  constexpr std::uint32_t count = 5000;
  for (const mail_class kind : {mail_class::prompt, mail_class::delayed}) {
    const mock_disk disk;
    mailbox mail;
    std::vector<parcel> taken;
    for (std::uint32_t number = 1; number <= count; ++number) {
      parcel sent{0, kind};
      add_numbered(sent, number, 16, kind == mail_class::delayed ? number : 0);
      mail.post(std::move(sent));
      if (kind == mail_class::delayed) mail.take_step(0, taken, disk.stow);
      mail.stow(disk.stow);
    }
    CHECK(mail.loose_bytes() == 0);
    CHECK(disk.pieces() < 20);
    mail.take_step(count, taken, disk.stow);
    CHECK(numbers_in(taken).size() == count);
  }
}

TEST_CASE("one far day does not make a long calendar be written over and over") {
  constexpr std::uint32_t count = 100'000;
  constexpr std::size_t size = 400;
  const mock_disk disk;
  mailbox mail;
  for (std::uint32_t number = 0; number != count;) {
    parcel sent{0, mail_class::delayed};
    if (number == 0) add_numbered(sent, count, size, 1'000'000);
    for (int left = 100; left != 0; --left, ++number)
      add_numbered(sent, number, size, 1 + number / 50);
    mail.post(std::move(sent));
  }
  std::vector<parcel> taken;
  mail.take_step(1'000'000, taken, disk.stow);
  const std::vector<std::uint32_t> numbers = numbers_in(taken);
  CHECK(numbers.size() == count + 1);
  CHECK(std::ranges::is_sorted(numbers));
  CHECK(disk.bytes_written < 2 * size * count);
}

TEST_CASE("a disk that fails while mail is sent fails the turn, and not the sender") {
  const stower full{[] { return true; },
                    [](std::span<const std::byte>) -> stowed { throw run_error("disk full"); }};
  outbox mail;
  mail.overflow = &full;
  std::vector<parcel> sent;
  mail.open(1, {}, 0, sent, nullptr);
  for (int left = 10'000; left != 0; --left) mail.claim(2, {}, {&state_type_of<serial>, 1000});
  CHECK_THROWS_WITH_AS(mail.close(), "disk full", run_error);
}

TEST_CASE("a report's parcels come out of their bundles as they went in") {
  const mock_disk disk;
  std::vector<parcel> sent;
  for (std::uint32_t number = 0; number != 1000; ++number) {
    add_numbered(sent.emplace_back(number, mail_class::delayed), number,
                 number == 500 ? 100'000 : 16, 2000 - number);
  }
  stow_in_bundles(sent, disk.stow);
  CHECK(loose_bytes_of(sent) == 0);
  REQUIRE(sent.size() == 3);
  CHECK(sent.front().due() == 1501);
  REQUIRE(open_bundles(sent));
  REQUIRE(sent.size() == 1000);
  for (std::uint32_t number = 0; number != 1000; ++number) {
    REQUIRE(sent[number].to() == number);
    REQUIRE(sent[number].due() == 2000 - number);
    REQUIRE(numbers_in({&sent[number], 1}) == std::vector{number});
  }
}

}  // namespace
}  // namespace throng::detail
