#include "throng/viewer/viewer.hpp"

#include <algorithm>

#include "throng/viewer/inspection.hpp"
#include "throng/viewer/layers/frames.hpp"
#include "throng/viewer/legs.hpp"
#include "throng/viewer/routes.hpp"
#include "throng/viewer/stock.hpp"

namespace throng::view {
namespace {

restart restart_in(const json& asked) {
  json changes = asked.value("parameters", json::object());
  if (!changes.is_object())
    throw rejection(rejection::bad_request, "parameters: expected an object");
  for (const char* name : {"seed", "steps"}) {
    if (asked.contains(name)) changes[name] = asked[name];
  }
  restart wanted;
  for (const auto& [name, value] : changes.items()) {
    auto& change = wanted.changes.emplace_back(name, std::nullopt);
    if (!value.is_null())
      change.second = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return wanted;
}

void defer_losses(const simulation& run, bool defers) {
  run.look_inside([defers](detail::model_state& model) { model.home.defer_losses(defers); });
}

answer saying(std::string text) {
  return [text = std::move(text)] { return response{text}; };
}

}  // namespace

struct viewer::parts {
  explicit parts(options given)
      : chosen(std::move(given)), front(chosen.model, chosen.starts_paused) {}

  /// Obeys orders until one is to go on or to end.
  order halt_between_steps(simulation& run, bool is_finished, const std::stop_token& halt) {
    if (chosen.serves) {
      const std::string objection = objection_to_restart(is_finished);
      front.note("can_restart", objection.empty() ? json(true) : json(objection));
      front.arrive(is_finished);
    }
    for (;;) {
      const order next =
          agree_on(run, chosen.serves ? front.next_order(halt)
                                      : order{halt.stop_requested() ? order::halt : order::wait});
      if (next.kind == order::take_stock) {
        const json stock = stock_of(run);
        if (chosen.serves) front.note_stock(stock);
      } else if (next.kind == order::answer_question) {
        answer_question(run, json::parse(next.question), is_finished);
      } else if (next.kind != order::wait) {
        return next;
      }
    }
  }

  /// That of space 0, unless any is to halt.
  static order agree_on(const simulation& run, const order& ours) {
    std::vector<order> all;
    run.look_inside([&](detail::model_state& model) {
      for (const std::string& each : model.home.share(packed(ours)))
        all.push_back(unpacked<order>(each));
    });
    return std::ranges::count(all, order::halt, &order::kind) != 0 ? order{order::halt}
                                                                   : all.front();
  }

  std::string objection_to_restart(bool is_finished) const {
    return has_lost_space ? "a space is lost" : chosen.objection(is_finished);
  }

  void answer_question(simulation& run, const json& question, bool is_finished) {
    std::optional<restart> wanted;
    answer made;
    run.look_inside([&](detail::model_state& model) {
      try {
        const json& asked = question["parameters"];
        if (question["kind"] == "restart") wanted = vetted(model.home, asked, is_finished);
        made = wanted ? saying("{}") : answer_to(model, question["kind"], asked, is_finished);
      } catch (const rejection& error) {
        made = [error]() -> response { throw rejection{error}; };
      }
    });
    if (wanted) front.begin_building();
    if (chosen.serves) front.reply(std::move(made));
    if (wanted) try_restart(*wanted);
  }

  /// Returns only if this run is to go on.
  void try_restart(const restart& wanted) {
    const std::string failure = chosen.build_next(wanted);
    front.note("notice", failure.empty() ? json() : json(failure));
    if (!failure.empty()) return front.give_up_building();
    front.end_run();
    mail.give_up();
    throw superseded{};
  }

  restart vetted(detail::space& home, const json& asked, bool is_finished) {
    restart wanted = restart_in(asked);
    std::string complaint;
    try {
      if (chosen.serves) chosen.vet(wanted);
    } catch (const std::exception& error) {
      complaint = error.what();
    }
    const std::vector<std::string> verdicts = home.share(complaint);
    has_lost_space = verdicts.size() != home.space_count();
    const std::string objection = home.share(objection_to_restart(is_finished)).front();
    if (!objection.empty()) throw rejection(rejection::conflict, objection);
    if (!verdicts.front().empty()) throw rejection(rejection::bad_request, verdicts.front());
    return wanted;
  }

  answer answer_to(detail::model_state& model, const json& kind, const json& asked,
                   bool is_finished) {
    if (kind == "frame") return take_frame(model, asked, runs);
    if (kind == "actor") return saying(describe_actor(model, asked).text);
    if (kind == "message") {
      if (is_finished) throw rejection(rejection::conflict, "the run has finished");
      return saying(std::to_string(mail.send(model, asked)));
    }
    json::object_t names;
    for (const auto& [name, holder] : named_actors(model.home))
      names.emplace_back(name, to_string(holder));
    return saying(text_of(names));
  }

  bool was_stopped(const simulation& run) {
    if (run.options().clock == clock_kind::steps) return run.was_stopped();
    return run.is_true_anywhere(chosen.serves && front.may_have_stopped());
  }

  options chosen;
  desk front;
  correspondence mail;
  unsigned runs = 0;
  bool has_lost_space = false;
  std::optional<server> web;
};

viewer::viewer(options chosen) : parts_(std::make_unique<parts>(std::move(chosen))) {
  if (!parts_->chosen.serves) return;
  parts_->front.note("notice", {});
  parts_->web.emplace(parts_->chosen.port, [&all = *parts_](const web_request& request) {
    return route(request, all.front, all.mail);
  });
}

viewer::~viewer() {
  parts_->front.close();
  parts_->mail.close();
}

std::string viewer::address() const { return parts_->web.value().address(); }

viewer::passage viewer::accompany(simulation& run, std::optional<std::uint64_t> last_step,
                                  const stepper& advance, const std::stop_token& halt) {
  ++parts_->runs;
  run.look_inside([this](detail::model_state& model) { parts_->mail.listen_to(model); });
  defer_losses(run, true);
  parts_->front.begin_run(run, facts_of(run, last_step));
  const legs going{run, last_step, advance, [&] { return parts_->was_stopped(run); }};
  passage gone;
  for (;;) {
    const order next = parts_->halt_between_steps(run, false, halt);
    gone = {next.kind == order::halt, parts_->front.seconds_at_rest()};
    if (gone.is_halted || going.take_leg(next.steps)) break;
  }
  parts_->mail.give_up();
  defer_losses(run, false);
  return gone;
}

void viewer::linger(simulation& run, const std::stop_token& halt) {
  defer_losses(run, true);
  parts_->halt_between_steps(run, true, halt);
}

void viewer::let_go() { parts_->front.end_run(); }

}  // namespace throng::view
