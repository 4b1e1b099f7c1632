#include "throng/actors/fields.hpp"

namespace throng::detail {

std::string_view take_name(std::string_view& names) {
  names.remove_prefix(names.find_first_not_of(", "));
  const std::string_view name = names.substr(0, names.find_first_of(", "));
  names.remove_prefix(name.size());
  return name;
}

void number_finder::add(const void* at, numeric_field::kind_type kind, std::size_t size) {
  const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(at) - whole_);
  found.push_back({path_, offset, kind, size});
}

std::size_t number_finder::enter(std::string_view& names) {
  const std::size_t outer = path_.size();
  (path_ += path_.empty() ? "" : ".") += take_name(names);
  return outer;
}

void number_finder::leave(std::size_t outer) { path_.resize(outer); }

}  // namespace throng::detail
