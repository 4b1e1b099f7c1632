#include "throng/spaces/checkpoints/types.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "throng/actors/damage.hpp"

namespace throng::detail {
namespace {

/// Keeps those that agree in one more respect, unless none does.
void narrow_down(std::vector<const state_type*>& types, std::string type_schema::* respect,
                 const std::string& wanted) {
  const auto differs = [&](const state_type* type) { return type->schema().*respect != wanted; };
  if (!std::ranges::all_of(types, differs)) std::erase_if(types, differs);
}

const state_type* find_type(const saved::Type& wanted) {
  std::vector<const state_type*> types = types_named(wanted.name(), wanted.is_behavior());
  if (types.empty()) {
    throw input_error(fmt::format("this program has no {} named {}",
                                  wanted.is_behavior() ? "behavior" : "message", wanted.name()));
  }
  // The file comes first: a type that has changed must not be taken for a namesake that has not.
  narrow_down(types, &type_schema::file, wanted.file());
  narrow_down(types, &type_schema::fields, wanted.fields());
  require_same_fields(wanted.name(), wanted.fields(), types.front()->schema().fields);
  if (types.size() == 1) return types.front();
  throw input_error(fmt::format(
      "a checkpoint cannot tell apart the {} types that are named {} and have the fields {}; give "
      "each a name of its own",
      types.size(), wanted.name(), wanted.fields()));
}

}  // namespace

saved::Type to_saved(const type_schema& schema) {
  saved::Type type;
  type.set_name(schema.name);
  type.set_fields(schema.fields);
  type.set_file(schema.file);
  return type;
}

void require_same_fields(const std::string& subject, const std::string& saved,
                         const std::string& now) {
  if (saved == now) return;
  throw input_error(
      fmt::format("the fields of {} have changed from {} to {}", subject, saved, now));
}

saved::Part type_numbering::head_of(const part_label& label,
                                    std::span<const state_type* const> types) {
  saved::Part head;
  if (label.kind == part_label::block) {
    saved::Block& named = *head.mutable_block();
    named.set_id(label.identity.id);
    named.set_active(label.identity.active);
    named.set_pinned(label.identity.pinned);
    named.set_chance_origin(label.identity.chance_origin);
    named.set_origin(label.identity.origin.bits);
    named.set_last_turn(label.last_turn);
  } else if (label.kind == part_label::mail) {
    head.mutable_mail()->set_block(label.identity.id);
  } else {
    head.mutable_queue();
  }
  const std::scoped_lock lock{mutex_};
  for (const state_type* type : types) {
    const auto number = std::ranges::find(types_, type) - types_.begin();
    if (number == std::ssize(types_)) types_.push_back(type);
    head.add_types(static_cast<std::uint32_t>(number));
  }
  return head;
}

void type_numbering::list_in(saved::Manifest& manifest) const {
  for (const state_type* type : types_) {
    saved::Type& listed = *manifest.add_types() = to_saved(type->schema());
    listed.set_is_behavior(type->entry->is_behavior);
    find_type(listed);  // Better to say so now than when the checkpoint is needed.
  }
}

type_matching::type_matching(const saved::Manifest& manifest) {
  for (const saved::Type& type : manifest.types()) types_.push_back(find_type(type));
}

std::vector<const state_type*> type_matching::types_of(const saved::Part& head) const {
  std::vector<const state_type*> types;
  for (const std::uint32_t number : head.types()) {
    require_intact(number < types_.size());
    types.push_back(types_[number]);
  }
  return types;
}

part_label label_of(const saved::Part& head, const atlas& map) {
  if (head.has_queue()) return {part_label::queue};
  if (head.has_mail()) return {part_label::mail, {.id = head.mail().block()}};
  const saved::Block& named = head.block();
  return {part_label::block,
          {.id = named.id(),
           .active = named.active(),
           .chance_origin = named.chance_origin(),
           .area = map.tile_of(named.id()),
           .origin = {named.origin()},
           .pinned = named.pinned(),
           .plan = map.plan_of(named.id())},
          named.last_turn()};
}

}  // namespace throng::detail
