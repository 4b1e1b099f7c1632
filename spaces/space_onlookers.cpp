#include "throng/spaces/cluster.hpp"
#include "throng/spaces/real_time/relay.hpp"
#include "throng/spaces/services/figure_source.hpp"
#include "throng/spaces/space.hpp"
#include "throng/spaces/steps/lockstep.hpp"

// What someone outside the model may do between runs.
namespace throng::detail {

std::pair<space_figures, std::uint64_t> space::own_figures() {
  return {figure_source{meters_, rules_}.read(), stage_.counts().messages};
}

void space::read_own(block_range blocks, function_ref<bool(const block&)> wanted,
                     function_ref<void(const block&)> read) {
  std::vector<resident*> chosen;
  for (resident* each : stage_.residents(blocks)) {
    if (wanted(each->state)) chosen.push_back(each);
  }
  if (chosen.empty()) return;
  exclusively([&] {
    stage_.parking().hold_each(crew_, chosen, access::read,
                               [&](resident& each, unsigned) { read(each.state); });
  });
}

void space::defer_losses(bool defers) { spaces_->defer_losses(defers && rules_.can_lose_spaces()); }

std::vector<std::string> space::hand_in(std::string ours) {
  return spaces_->hand_in(std::move(ours));
}

void space::post_from_outside(address to, const state_type& type,
                              std::span<const std::byte> content, bool needs_reply,
                              std::uint64_t serial) {
  byte_buffer record;
  envelope{seat_of(to), seat_of(outsider), 1}.store(record.extend(sizeof(envelope)));
  record.put(content.data(), content.size());
  const run_header run{.type = &type,
                       .source = block_of(outsider),
                       .first_serial = serial - 1,
                       .origin = address_of(block_of(outsider), 0),
                       .record_size = static_cast<std::uint32_t>(record.size()),
                       .flags = needs_reply ? std::uint16_t{needs_reply_flag} : std::uint16_t{0}};
  std::vector<parcel> mail;
  mail.emplace_back(block_of(to), mail_class::prompt).append(run, record.data());
  relay_ ? relay_->post_between_runs(std::move(mail))
         : lockstep_->post_between_runs(std::move(mail), now() + 1);
}

}  // namespace throng::detail
