#include "throng/schedulers/waiting_mail.hpp"

namespace throng::detail {

waiting_mail::queue& waiting_mail::queue_for(const state_type* type) {
  for (auto& [known, letters] : by_type_) {
    if (known == type) return letters;
  }
  return by_type_.emplace_back(type, queue{}).second;
}

void waiting_mail::add(letter mail) {
  mail.number = ++last_number_;
  queue& letters = queue_for(mail.run.type);
  letters.emplace_hint(letters.end(), last_number_, std::move(mail));
  ++size_;
}

void waiting_mail::remove(const letter& mail) {
  queue& letters = queue_for(mail.run.type);
  letters.erase(letters.find(mail.number));
  --size_;
}

const letter* waiting_mail::next_after(std::uint64_t number, const behavior_type* reader) const {
  const letter* oldest = nullptr;
  for (const auto& [type, letters] : by_type_) {
    if (reader != nullptr && reader->deliverer(type) == nullptr) continue;
    const auto next = letters.upper_bound(number);
    if (next != letters.end() && (oldest == nullptr || next->first < oldest->number)) {
      oldest = &next->second;
    }
  }
  return oldest;
}

void waiting_mail::save(block_image& image) const {
  image.put(std::uint64_t{size_});
  for_each([&](const letter& mail) {
    image.put_run(mail.run);
    image.put(mail.time);
    image.bytes.put(mail.record.data(), mail.record.size());
  });
}

void waiting_mail::load(image_reader& image) {
  for (auto count = image.get<std::uint64_t>(); count != 0; --count) {
    letter mail{image.get_run(), image.get<std::uint64_t>()};
    mail.record.put(image.bytes.take(mail.run.record_size), mail.run.record_size);
    add(std::move(mail));
  }
}

}  // namespace throng::detail
