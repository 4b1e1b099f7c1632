#include <array>

#include <fmt/format.h>

#include "throng/cli/plan/plan_request.hpp"
#include "throng/cli/request/values.hpp"
#include "throng/io/tables/shown_number.hpp"
#include "throng/io/text/text_scan.hpp"

namespace throng::cli::planning {
namespace {

void aim_at(plan_request& asked, const argument& given, goal wanted) {
  if (asked.wanted && asked.wanted->kind != wanted.kind) {
    throw input_error(given.origin +
                      ": give only one of --cheapest, --fastest, --budget and --deadline");
  }
  asked.wanted = wanted;
}

template <goal::kind_type Kind>
void aim_by_switch(plan_request& asked, const argument& given) {
  if (to_switch(given)) aim_at(asked, given, {Kind});
}

double to_money(argument given) {
  given.value = std::string(detail::trimmed(detail::split_currency(given.value).amount));
  return to_real(given, 0, 1e15);
}

double to_amount(const argument& given) { return static_cast<double>(to_bytes(given)); }
double to_number_of(const argument& given) { return static_cast<double>(to_count(given, 1)); }

constexpr std::array<std::string_view, 2> billing_names{"second", "hour"};

constexpr own_flag<plan_request> plan_flag_table[] = {
    {"catalog", "FILE", "machines for hire; CSV with name,cores,memory_gb,price_per_hour",
     [](plan_request& r, const argument& a) { r.catalog = to_name(a); }},
    {"runs", "FILE", "timings to use in place of samples; CSV with name,count,seconds",
     [](plan_request& r, const argument& a) { r.runs = to_name(a); }},
    {"billing", "UNIT", "second or hour; one that has begun is paid for (default: second)",
     [](plan_request& r, const argument& a) {
       r.billing = static_cast<billing_unit>(to_choice(a, billing_names));
     }},
    {"cheapest", "", "choose the cheapest cluster (the default)", aim_by_switch<goal::cheapest>},
    {"fastest", "", "choose the fastest", aim_by_switch<goal::fastest>},
    {"budget", "MONEY", "choose the fastest that costs no more",
     [](plan_request& r, const argument& a) { aim_at(r, a, {goal::budget, to_money(a)}); }},
    {"deadline", "SECONDS", "choose the cheapest that takes no longer",
     [](plan_request& r, const argument& a) {
       aim_at(r, a, {goal::deadline, to_real(a, 0, 1e15)});
     }},
    {"max-machines", "N", "the largest cluster to predict for (default: 16)",
     [](plan_request& r, const argument& a) {
       r.max_machines = static_cast<unsigned>(to_count(a, 1, settings::max_spaces));
     }},
    {"link-delay", "SECONDS", "from one machine to another (default: 0.0005)",
     [](plan_request& r, const argument& a) { r.link.delay_seconds = to_real(a, 0, 60); }},
    {"link-gbits", "X", "the gigabits that a machine can send in a second (default: 1)",
     [](plan_request& r, const argument& a) {
       r.link.bytes_per_second = to_real(a, 1e-6, 1e6) * 1e9 / 8;
     }},
    {"memory-taken", "SIZE", "what other programs hold on each machine (default: none)",
     [](plan_request& r, const argument& a) { r.taken_bytes = a.value == "0" ? 0 : to_amount(a); }},
    {"worker-memory", "SIZE", "with --runs: the least memory of a worker",
     [](plan_request& r, const argument& a) { r.worker_bytes = to_amount(a); }},
    {"graph-edges", "N", "with --runs: for a Giraph worker's memory, and the performance index",
     [](plan_request& r, const argument& a) { r.graph.edges = to_number_of(a); }},
    {"graph-vertices", "N", "with --runs: for the performance index",
     [](plan_request& r, const argument& a) { r.graph.vertices = to_number_of(a); }},
    {"scale", "NAMES", "the parameters that samples shrink, or none (default: found by trial)",
     [](plan_request& r, const argument& a) {
       r.scale = to_list(a);
       if (r.scale->empty()) reject(a, "names of parameters, or none");
       std::erase(*r.scale, "none");
     }},
    {"sample-seconds", "X", "the time that all samples may take (default: 20)",
     [](plan_request& r, const argument& a) { r.limits.seconds = to_real(a, 0.1, 1e6); }},
    {"sample-memory", "SIZE", "the memory that a sample may take (default: 2G)",
     [](plan_request& r, const argument& a) { r.limits.bytes = to_amount(a); }},
    {"sample-share", "X",
     "the largest sample, as a share of the run (default: 0.1, or more of a small run)",
     [](plan_request& r, const argument& a) { r.limits.share = to_real(a, 1e-12, 1); }},
    {"write-config", "FILE", "write the run as TOML, for 'run --config'",
     [](plan_request& r, const argument& a) { r.config_file = to_name(a); }},
    {"write-table", "FILE", "write all clusters that fit as CSV",
     [](plan_request& r, const argument& a) { r.table_file = to_name(a); }},
    {"write-picture", "FILE", "draw their cost and time as SVG",
     [](plan_request& r, const argument& a) { r.picture_file = to_name(a); }},
};

}  // namespace

std::span<const own_flag<plan_request>> plan_flags() { return plan_flag_table; }

}  // namespace throng::cli::planning
