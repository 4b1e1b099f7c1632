#include "throng/actors/shared_values.hpp"

#include <stdexcept>

#include "throng/actors/plugger.hpp"

namespace throng::detail {

void shared_values::add(const void* key, std::shared_ptr<const void> value) {
  if (find(key) != nullptr) throw std::logic_error("a model can share one value of each type");
  values_.emplace_back(key, std::move(value));
}

const void* shared_values::find(const void* key) const noexcept {
  for (const auto& [known, value] : values_) {
    if (known == key) return value.get();
  }
  return nullptr;
}

const void* plugger::find_shared(const void* key) const noexcept { return shared_.find(key); }

void plugger::throw_not_shared() {
  throw std::logic_error("shared<T>() asks for a type that the model did not share");
}

void plugger::throw_not_owed() {
  throw std::logic_error("a promise takes one reply, from the actor that called defer");
}

}  // namespace throng::detail
