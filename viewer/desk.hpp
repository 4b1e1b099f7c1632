#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "throng/engine/simulation.hpp"
#include "throng/viewer/allowance.hpp"
#include "throng/viewer/chronicle.hpp"
#include "throng/viewer/pace.hpp"
#include "throng/viewer/question_queue.hpp"

namespace throng::view {

/// What space 0 tells all spaces to do next, while the run is halted between steps.
struct order {
  enum kind_type : std::uint8_t { wait, take_stock, answer_question, go, halt, leave };

  kind_type kind = wait;
  /// How far to go; unset, until it is stopped.
  std::optional<std::uint64_t> steps = {};
  std::string question = {};
  THRONG_STATE(order, kind, steps, question)
};

/// Where the threads of the server meet the thread of the run, in space 0. A run that nobody asks
/// anything is never stopped.
class desk {
public:
  desk(std::string model, bool is_paused) : model_(std::move(model)), pace_(is_paused) {}

  // For the server. Those that wait throw `rejection` if the run takes too long.

  json status();
  json series();
  bool is_running();
  /// Has all spaces answer between two steps.
  answer ask(const json& asked);
  void pause();
  void resume();
  void step(std::uint64_t count);
  void limit_speed(std::optional<double> steps_per_second);
  void quit();
  /// Returns once a run that is being built has begun, or has been given up.
  void await_run();

  // For the run.

  void begin_run(simulation& run, const json& facts);
  /// Another run is being built, while this one stays halted.
  void begin_building();
  void give_up_building();
  /// After this the simulation may go.
  void end_run();
  /// For good.
  void close();
  void arrive(bool is_finished);
  /// Waits a moment for something to do.
  order next_order(const std::stop_token& halt);
  void note_stock(const json& stock);
  /// To the question of the last order.
  void reply(answer made);
  void note(const char* key, const json& value);
  /// In this run, while it was paused or held to a speed.
  double seconds_at_rest();
  /// Whether the last leg may have been stopped.
  bool may_have_stopped();

private:
  using clock = std::chrono::steady_clock;
  enum class phase : std::uint8_t { building, halted, going, finished, closed };

  void wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& is_done,
                  bool is_urgent);
  void stop_leg();
  bool wants_to_go() const { return pace_.wants_to_go(current_step()); }
  bool is_building() const { return phase_ == phase::building || building_since_; }
  bool is_leg_due() const;
  bool is_stock_due() const;
  void count_as_rest(clock::duration time);
  order departure();
  std::uint64_t current_step() const;

  const std::string model_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  phase phase_ = phase::building;
  simulation* run_ = nullptr;
  unsigned runs_ = 0;
  json known_ = json::object();
  chronicle chronicle_;

  pace pace_;
  allowance allowance_;
  question_queue questions_;
  std::optional<clock::time_point> building_since_;
  bool is_quitting_ = false;
  std::optional<std::uint64_t> stock_step_;
  bool is_stock_wanted_ = false;
  unsigned legs_since_stop_ = 2;
  clock::duration at_rest_{};
};

}  // namespace throng::view
