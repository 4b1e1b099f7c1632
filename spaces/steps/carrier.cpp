#include "throng/spaces/steps/carrier.hpp"

#include <algorithm>

namespace throng::detail {
namespace {

constexpr std::size_t cargo_bytes_per_frame = std::size_t{256} << 10;

cargo cargo_in(const shipment& sent, const shipment::part& part, block_id sender) {
  if (sent.away) return {sender, {}, part.heads, sent.away.part(part.start, part.size)};
  return {sender, sent.bytes.view().subspan(part.start, part.size), part.heads};
}

}  // namespace

void carrier::deliver(block_range senders, bool is_mail) {
  std::vector<consignment> loads(spaces_.peers().empty() ? 0 : spaces_.size());
  std::uint64_t local = 0;
  std::uint64_t remote = 0;
  const auto stirred = stage_.stirred(senders);
  senders_.assign(stirred.begin(), stirred.end());
  for (resident* sender : senders_) {
    shipment& sent = sender->report.cargo_out;
    if (sent.parts.empty()) continue;
    std::vector<const shipment::part*> last_packed(loads.size());
    for (const shipment::part& part : sent.parts) {
      cargo content = cargo_in(sent, part, sender->id());
      if (resident* receiver = stage_.find(part.to)) {
        local += part.heads;
        stage_.stir(*receiver);
        receiver->cargo_in.push_back(std::move(content));
        continue;
      }
      remote += part.heads;
      const unsigned peer = stage_.map().owner(part.to);
      const shipment::part* const last = std::exchange(last_packed[peer], &part);
      const bool repeats = last != nullptr && last->start == part.start && last->size == part.size;
      if (!repeats && loads[peer].bytes >= cargo_bytes_per_frame) ship(peer, loads[peer]);
      pack(content, part.to, repeats, loads[peer]);
    }
    local_.push_back(std::move(sent.bytes));
    sent.parts.clear();
    sent.away = {};
  }
  if (loads.empty()) return;
  if (is_mail) {
    stage_.meters().local_messages += local;
    stage_.meters().remote_messages += remote;
  }

  for (const unsigned peer : spaces_.peers()) ship(peer, loads[peer]);
  wire::Marker done;
  done.set_cargo(true);
  spaces_.gather(std::move(done), [this](wire::Frame& frame) { receive(frame); });
}

void carrier::release() {
  local_.clear();
  if (!remote_.empty()) remote_.clear();
}

void carrier::pack(const cargo& content, block_id to, bool repeats, consignment& load) {
  wire::Cargo& packed = *load.frame.mutable_cargoes()->add_cargoes();
  packed.set_from(content.from);
  packed.set_to(to);
  packed.set_heads(content.heads);
  if (repeats) {
    packed.set_repeats(true);
  } else if (content.away) {
    packed.set_bytes(content.away.text());
  } else {
    packed.set_bytes(content.bytes.data(), content.bytes.size());
  }
  load.bytes += packed.bytes().size();
}

void carrier::ship(unsigned peer, consignment& load) {
  if (!load.frame.has_cargoes()) return;
  spaces_.send(peer, load.frame);
  spaces_.throttle();
  load.frame.Clear();
  load.bytes = 0;
}

void carrier::receive(wire::Frame& frame) {
  cargo content{};
  for (wire::Cargo& packed : *frame.mutable_cargoes()->mutable_cargoes()) {
    if (!packed.repeats()) {
      content = {.from = packed.from(),
                 .bytes = {},
                 .away = stage_.parking().relieve(std::as_bytes(std::span{packed.bytes()}))};
      if (!content.away) {
        content.bytes =
            std::as_bytes(std::span{remote_.emplace_back(std::move(*packed.mutable_bytes()))});
      }
    }
    content.heads = packed.heads();
    resident& receiver = *stage_.find(packed.to());
    stage_.stir(receiver);
    std::vector<cargo>& inbox = receiver.cargo_in;
    inbox.insert(std::ranges::upper_bound(inbox, content.from, {}, &cargo::from), content);
  }
}

}  // namespace throng::detail
