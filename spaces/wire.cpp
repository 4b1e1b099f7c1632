#include "throng/spaces/wire.hpp"

#include <new>

#include "throng/actors/damage.hpp"
#include "throng/actors/type_registry.hpp"
#include "throng/spaces/loss_error.hpp"

namespace throng::detail {
namespace {

std::string text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Replaces the type in each run's header, which is a pointer in memory and an id on the wire.
template <class From>
void translate_types(wire::Parcel& packed, auto translate) {
  std::string& runs = *packed.mutable_runs();
  const bool is_dated = static_cast<mail_class>(packed.kind()) == mail_class::delayed;
  static_assert(offsetof(run_header, type) == 0 && sizeof(void*) == sizeof(type_id));
  auto* const start = reinterpret_cast<std::byte*>(runs.data());
  std::optional<From> known;
  decltype(translate(From{})) translated{};
  for (byte_reader left{start, runs.size()}; left.left != 0;) {
    std::byte* const at = start + (runs.size() - left.left);
    const auto run = load_bytes<run_header>(left.take(sizeof(run_header)));
    require_intact(run.record_size >= content_offset(run.flags) + (is_dated ? sizeof(tick) : 0));
    left.take(std::size_t{run.count} * run.record_size);
    if (const auto type = load_bytes<From>(at); known != type) {
      known = type;
      translated = translate(type);
    }
    store_bytes(at, translated);
  }
}

wire::Failure failure(wire::Failure::Kind kind, const char* text) {
  wire::Failure packed;
  packed.set_kind(kind);
  packed.set_text(text);
  return packed;
}

}  // namespace

wire::Parcel pack(const parcel& mail) {
  wire::Parcel packed;
  packed.set_to(mail.to());
  packed.set_kind(static_cast<std::uint32_t>(mail.kind()));
  packed.set_runs(mail.copy_of_runs());
  translate_types<const state_type*>(packed, id_of);
  return packed;
}

parcel unpack(wire::Parcel& packed) {
  require_intact(packed.kind() < static_cast<std::uint32_t>(mail_class::bundle));
  translate_types<type_id>(packed, type_with_id);
  return {packed.to(), static_cast<mail_class>(packed.kind()),
          std::as_bytes(std::span{packed.runs()})};
}

wire::Block pack(const block_identity& identity, const block_image& image) {
  wire::Block packed;
  packed.set_id(identity.id);
  packed.set_active(identity.active);
  packed.set_pinned(identity.pinned);
  packed.set_chance_origin(identity.chance_origin);
  packed.set_origin(identity.origin.bits);
  for (const state_type* type : image.types) packed.add_types(id_of(type));
  packed.set_image(text_of(image.bytes.view()));
  return packed;
}

wire::Block pack(block& state) {
  wire::Block packed = pack(state.identity, state.save());
  packed.set_last_turn(state.clocks.last_turn());
  return packed;
}

block_image unpack_image(const wire::Block& packed) {
  block_image image;
  image.bytes.put(packed.image().data(), packed.image().size());
  for (const type_id id : packed.types()) image.types.push_back(type_with_id(id));
  return image;
}

block_identity unpack_identity(const wire::Block& packed, const atlas& map) {
  return {packed.id(),       packed.active(), packed.chance_origin(),  map.tile_of(packed.id()),
          {packed.origin()}, packed.pinned(), map.plan_of(packed.id())};
}

block unpack(const wire::Block& packed, const atlas& map) {
  return block::load(unpack_identity(packed, map), unpack_image(packed), packed.last_turn());
}

wire::Founding pack(const founding& news) {
  wire::Founding packed;
  packed.set_block(news.id);
  packed.set_kind(news.kind);
  packed.set_placed(news.space.has_value());
  packed.set_space(news.space.value_or(0));
  return packed;
}

founding unpack(const wire::Founding& packed) {
  return {packed.block(), static_cast<founding::kind_type>(packed.kind()),
          packed.placed() ? std::optional{packed.space()} : std::nullopt};
}

wire::Verdict pack(const verdict& answer) {
  wire::Verdict packed;
  packed.set_actor(answer.actor.bits);
  packed.set_taken(answer.taken);
  return packed;
}

verdict unpack(const wire::Verdict& packed) { return {{packed.actor()}, packed.taken()}; }

wire::Totals pack(const totals& counts) {
  wire::Totals packed;
  packed.set_actors(counts.actors);
  packed.set_messages(counts.messages);
  packed.set_dead_letters(counts.dead_letters);
  packed.set_waiting(counts.waiting);
  packed.set_failures(counts.failures);
  return packed;
}

totals unpack(const wire::Totals& packed) {
  return {packed.actors(), packed.messages(), packed.dead_letters(), packed.waiting(),
          packed.failures()};
}

wire::Failure pack(const std::exception_ptr& error) try {
  std::rethrow_exception(error);
} catch (const resource_error& cause) {
  return failure(wire::Failure::RESOURCE, cause.what());
} catch (const input_error& cause) {
  return failure(wire::Failure::INPUT, cause.what());
} catch (const loss_error& cause) {
  return failure(wire::Failure::LOSS, cause.what());
} catch (const std::bad_alloc&) {
  return failure(wire::Failure::RESOURCE, "memory ran out in another space");
} catch (const std::exception& cause) {
  return failure(wire::Failure::RUN, cause.what());
} catch (...) {
  return failure(wire::Failure::RUN, "the model threw something that is not a std::exception");
}

std::exception_ptr unpack(const wire::Failure& packed) {
  switch (packed.kind()) {
    case wire::Failure::RESOURCE:
      return std::make_exception_ptr(resource_error{packed.text()});
    case wire::Failure::INPUT:
      return std::make_exception_ptr(input_error{packed.text()});
    case wire::Failure::LOSS:
      return std::make_exception_ptr(loss_error{packed.text()});
    default:
      return std::make_exception_ptr(run_error{packed.text()});
  }
}

bool has_news(const turn_report& report) {
  return !report.foundings.empty() || !report.broadcasts.empty() || !report.alarms.empty() ||
         !report.verdicts.empty() || !report.log.empty() || report.error;
}

wire::Report pack_news(const turn_report& report) {
  wire::Report packed;
  packed.set_source(report.source);
  for (const founding& news : report.foundings) *packed.add_foundings() = pack(news);
  for (const parcel& mail : report.broadcasts) *packed.add_broadcasts() = pack(mail);
  for (const alarm& raised : report.alarms) {
    wire::Alarm& added = *packed.add_alarms();
    added.set_actor(raised.actor.bits);
    added.set_watchers(raised.watchers);
    added.set_text(raised.text);
  }
  for (const verdict& answer : report.verdicts) *packed.add_verdicts() = pack(answer);
  packed.set_log(report.log);
  if (report.error) *packed.mutable_failure() = pack(report.error);
  return packed;
}

turn_report unpack(wire::Report& packed) {
  turn_report report;
  report.source = packed.source();
  for (const auto& news : packed.foundings()) report.foundings.push_back(unpack(news));
  for (auto& mail : *packed.mutable_parcels()) report.parcels.push_back(unpack(mail));
  for (auto& mail : *packed.mutable_broadcasts()) report.broadcasts.push_back(unpack(mail));
  for (const auto& raised : packed.alarms()) {
    report.alarms.push_back({{raised.actor()}, raised.watchers(), raised.text()});
  }
  for (const auto& answer : packed.verdicts()) report.verdicts.push_back(unpack(answer));
  report.log = std::move(*packed.mutable_log());
  if (packed.has_failure()) report.error = unpack(packed.failure());
  return report;
}

}  // namespace throng::detail
