#include "throng/io/graphs/graph_draft.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "throng/io/text/text_scan.hpp"

namespace throng::detail {

void graph_draft::add_directed_edge(const vertex_key& from, const vertex_key& to, double weight,
                                    const text_position& at) {
  declare_directed(true);
  // The undirected edges before it have been passed on one way only.
  if (!is_directed() && !is_users_choice_) {
    at.fail("a directed edge in an undirected graph; choose --directed or --undirected");
  }
  add_edge(from, to, weight);
}

std::uint32_t graph_draft::describe_vertex(const vertex_key& key, const text_position& at) {
  const std::uint32_t number = add_vertex(key);
  if (number >= is_described_.size()) is_described_.resize(2 * roll_.size());
  if (is_described_[number]) {
    at.fail(fmt::format("the vertex {} is described twice", quoted(key.spelling)));
  }
  is_described_[number] = true;
  return number;
}

void graph_draft::add_vertices(vertex_id first, std::uint64_t count) {
  flush();
  for (vertex_id id = first; id < first + count; ++id) add_vertex({id});
}

attribute_draft& graph_draft::add_attribute(attribute_draft attribute, const text_position& at) {
  constexpr std::size_t max_attributes = 10'000;
  attributes_.remove_if([&](const attribute_draft& old) { return old.name() == attribute.name(); });
  if (attributes_.size() == max_attributes) {
    at.fail(fmt::format("the vertices have more than {} attributes", max_attributes));
  }
  return attributes_.emplace_back(std::move(attribute));
}

void graph_draft::rename_vertices(std::string_view attribute) {
  const auto names = std::ranges::find(attributes_, attribute, &attribute_draft::name);
  if (names == attributes_.end()) return;
  vertex_roll renamed;
  for (const std::string& name : names->texts(vertices().size())) {
    if (!name.empty()) renamed.number(key_of_vertex(name));
  }
  if (renamed.size() == vertices().size()) roll_ = std::move(renamed);
}

const vertex_roll& graph_draft::vertices() {
  flush();
  return roll_;
}

void graph_draft::flush() {
  if (held_ == 0) return;
  const char* spelling = spellings_.data();
  const auto number = [&](const held_end& end) {
    const std::string_view text{spelling, end.spelling_size};
    spelling += text.size();
    return roll_.number({end.word, end.check, text});
  };
  for (std::size_t i = 0; i < held_; ++i) {
    batch_[i].from = number(ends_[2 * i]);
    batch_[i].to = number(ends_[2 * i + 1]);
  }
  spellings_.clear();
  sink_(std::span(batch_).first(std::exchange(held_, 0)));
}

void graph_draft::check_missing_values(const text_position& file) {
  constexpr std::uint64_t always_allowed = 20'000'000;
  constexpr std::uint64_t allowed_for_each = 20;
  const std::uint64_t count = vertices().size();
  std::uint64_t given = 0;
  for (const attribute_draft& attribute : attributes_) given += attribute.given();
  if (attributes_.size() * count <= always_allowed + allowed_for_each * (count + given)) return;
  file.fail(fmt::format("{} attributes of {} vertices are too many, when only {} values are given",
                        attributes_.size(), count, given));
}

graph_outline graph_draft::finish() && {
  flush();
  graph_outline outline = std::move(roll_).finish();
  outline.is_directed = is_directed();
  for (; !attributes_.empty(); attributes_.pop_front()) {
    outline.attributes.push_back(std::move(attributes_.front()).finish(outline.ids.size()));
  }
  return outline;
}

void check_claimed_vertices(std::uint64_t vertices, std::uint64_t touched,
                            const text_position& at) {
  constexpr std::uint64_t max_untouched = 20'000'000;
  if (vertices > vertex_roll::max_size) {
    at.fail(
        fmt::format("{} vertices are too many; the limit is {}", vertices, vertex_roll::max_size));
  }
  if (vertices > std::min(touched, vertices) + max_untouched) {
    at.fail(fmt::format("{} vertices are too many; over {} of them would have no edge", vertices,
                        max_untouched));
  }
}

}  // namespace throng::detail
