#include "throng/schedulers/open_requests.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include <doctest/doctest.h>

namespace throng::detail {
namespace {

constexpr message_id question{7, 1};
constexpr address front_desk = address_of(1, 0);
constexpr address back_office = address_of(2, 0);
constexpr address expert = address_of(3, 0);
constexpr address layman = address_of(4, 0);

TEST_CASE("news of forwarding and answers leave the same debtor in whatever order they come") {
  const std::array<std::function<void(open_requests&)>, 3> news{
      [](auto& open) { open.note_forwarded(question, front_desk, std::array{back_office}); },
      [](auto& open) { open.note_forwarded(question, back_office, std::array{expert, layman}); },
      [](auto& open) { CHECK(open.take_answer(question, expert)); }};
  std::array<std::size_t, 3> order{0, 1, 2};
  do {
    open_requests open;
    open.ask(question, front_desk);
    for (const std::size_t nth : order) news.at(nth)(open);
    CHECK(open.owed() == std::set{open_requests::debt{question, layman}});
    CHECK_FALSE(open.take_loss(question, back_office));
    CHECK(open.take_loss(question, layman));
    CHECK(open.empty());
  } while (std::ranges::next_permutation(order).found);
}

TEST_CASE("a request whose forwarding was lost with its space gets the answer or the no_reply") {
  open_requests open;
  open.ask(question, front_desk);
  SUBCASE("the answer comes first") {
    CHECK(open.take_answer(question, expert));
    open.give_up(question);
    CHECK_FALSE(open.take_loss(question, front_desk));
  }
  SUBCASE("the loss comes first") {
    open.give_up(question);
    CHECK(open.take_loss(question, front_desk));
    open.note_forwarded(question, back_office, std::array{expert});
    CHECK_FALSE(open.take_answer(question, expert));
  }
}

}  // namespace
}  // namespace throng::detail
