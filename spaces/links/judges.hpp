#pragma once

#include <memory>
#include <set>

#include "throng/spaces/links/door.hpp"
#include "throng/spaces/links/join.hpp"

namespace throng::detail::links {

/// This process, but for its address.
Process this_process();

/// What this process asks of the coordinator.
Hello hello_for(const job& wanted);

/// The coordinator's judge: it admits those that agree with `ours`, and gives out the ranks
/// that are not `taken`.
judge coordinator_judge(const job& ours, std::shared_ptr<std::set<unsigned>> taken);

/// A member's judge: it admits each other member of the job in `welcome`, once.
judge member_judge(const Verdict& welcome);

}  // namespace throng::detail::links
