#include "throng/spaces/links/judges.hpp"

#include <array>
#include <climits>
#include <random>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "throng/spaces/links/protocol_version.hpp"

namespace throng::detail::links {
namespace {

Verdict refusal(std::string reason) {
  Verdict verdict;
  verdict.set_refusal(std::move(reason));
  return verdict;
}

// Both ends show a refusal, so none says "here" or "yours".
std::string differs(std::string_view what, const auto& theirs, const auto& ours) {
  return fmt::format("its {} is {}, but the job's is {}", what, theirs, ours);
}

/// A name may come more than once.
std::string value_in(const Hello& hello, const std::string& name) {
  std::vector<std::string_view> values;
  for (const Hello::Term& term : hello.terms()) {
    if (term.name() == name) values.emplace_back(term.value());
  }
  return values.empty() ? "not set" : fmt::format("{:?}", fmt::join(values, ", "));
}

std::optional<std::string> first_difference(const Hello& theirs, const Hello& ours) {
  if (theirs.version() != ours.version()) {
    return differs("protocol version", theirs.version(), ours.version());
  }
  for (const Hello* either : {&ours, &theirs}) {
    for (const Hello::Term& term : either->terms()) {
      const std::string their_value = value_in(theirs, term.name());
      const std::string our_value = value_in(ours, term.name());
      if (their_value != our_value) return differs(term.name(), their_value, our_value);
    }
  }
  if (theirs.size() != 0 && theirs.size() != ours.size()) {
    return differs("number of spaces", theirs.size(), ours.size());
  }
  return std::nullopt;
}

class admission {
public:
  admission(const job& ours, std::shared_ptr<std::set<unsigned>> taken)
      : ours_(hello_for(ours)), taken_(std::move(taken)) {
    std::random_device entropy;
    job_id_ = std::uniform_int_distribution<std::uint64_t>{}(entropy);
  }

  Verdict operator()(const Packet& first) {
    if (!first.has_hello()) return refusal("it did not begin with a hello");
    const Hello& theirs = first.hello();
    const unsigned size = ours_.size();
    if (auto difference = first_difference(theirs, ours_)) return refusal(std::move(*difference));
    if (theirs.rank() >= size) {
      return refusal(
          fmt::format("its rank is {}, but the job's ranks are 0 to {}", theirs.rank(), size - 1));
    }
    if (taken_->size() == size) return refusal("the job is full");
    const unsigned rank = theirs.has_rank() ? theirs.rank() : lowest_free();
    if (!taken_->insert(rank).second) return refusal(fmt::format("rank {} is taken", rank));

    Verdict welcome;
    welcome.set_rank(rank);
    welcome.set_size(size);
    welcome.set_job_id(job_id_);
    *welcome.mutable_coordinator() = ours_.process();
    return welcome;
  }

private:
  unsigned lowest_free() const {
    unsigned rank = 0;
    while (taken_->contains(rank)) ++rank;
    return rank;
  }

  Hello ours_;
  std::uint64_t job_id_ = 0;
  std::shared_ptr<std::set<unsigned>> taken_;
};

}  // namespace

Process this_process() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  ::gethostname(name.data(), HOST_NAME_MAX);
  Process self;
  self.set_host_name(name.data());
  self.set_id(static_cast<std::uint32_t>(::getpid()));
  return self;
}

Hello hello_for(const job& wanted) {
  Hello hello;
  hello.set_version(protocol_version);
  *hello.mutable_process() = this_process();
  if (wanted.rank) hello.set_rank(*wanted.rank);
  hello.set_size(wanted.size);
  for (const auto& [name, value] : wanted.terms) {
    Hello::Term& term = *hello.add_terms();
    term.set_name(name);
    term.set_value(value);
  }
  return hello;
}

judge coordinator_judge(const job& ours, std::shared_ptr<std::set<unsigned>> taken) {
  return admission{ours, std::move(taken)};
}

judge member_judge(const Verdict& welcome) {
  return [welcome, linked = std::set<unsigned>{0, welcome.rank()}](const Packet& first) mutable {
    if (!first.has_greeting()) return refusal("this port is not the coordinator's");
    const unsigned rank = first.greeting().rank();
    if (first.greeting().job_id() != welcome.job_id() || rank >= welcome.size() ||
        !linked.insert(rank).second) {
      return refusal("it is not a member that this space waits for");
    }
    Verdict admitted;
    admitted.set_rank(rank);
    return admitted;
  };
}

}  // namespace throng::detail::links
