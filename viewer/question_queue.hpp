#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <string>
#include <utility>

#include "throng/viewer/json/json.hpp"

namespace throng::view {

/// What clients have asked, for all spaces to answer between two steps.
class question_queue {
public:
  struct question {
    std::string text;
    answer made = {};
  };
  /// The asker's share of a question, which may be given up while it is being answered.
  using ticket = std::shared_ptr<question>;

  ticket add(std::string text) {
    return waiting_.emplace_back(std::make_shared<question>(question{std::move(text)}));
  }
  void withdraw(const ticket& asked) { std::erase(waiting_, asked); }

  /// The run has halted. Later questions must not keep it from going on.
  void owe_all() { owed_ = waiting_.size(); }
  bool is_empty() const { return waiting_.empty(); }
  bool is_any_owed() const { return owed_ != 0 && !is_empty(); }

  const std::string& take() {
    if (owed_ != 0) --owed_;
    in_hand_ = std::move(waiting_.front());
    waiting_.pop_front();
    return in_hand_->text;
  }
  /// To the question last taken.
  void reply(answer made) { std::exchange(in_hand_, nullptr)->made = std::move(made); }

private:
  std::deque<ticket> waiting_;
  ticket in_hand_;
  std::size_t owed_ = 0;
};

}  // namespace throng::view
