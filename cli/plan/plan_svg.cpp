#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "throng/cli/plan/plan_text.hpp"

namespace throng::cli::planning {
namespace {

constexpr double plot_left = 80;
constexpr double plot_right = 620;
constexpr double plot_top = 60;
constexpr double plot_bottom = 440;
constexpr double line_height = 18;
constexpr std::size_t most_listed = 20;

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char c : text) {
    markup += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string{c};
  }
  return markup;
}

std::string text_at(double x, double y, std::string_view attributes, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes,
                     as_markup(text));
}

std::string grid_line(double x1, double y1, double x2, double y2) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='#ddd'/>\n", x1, y1, x2, y2);
}

/// From 0 to a round number, in ticks of 1, 2 or 5 times a power of ten.
struct axis {
  explicit axis(double most) {
    if (most <= 0) most = 1;
    const double decade = std::pow(10, std::floor(std::log10(most / 8)));
    for (const double factor : {10, 5, 2}) {
      if (most / (factor * decade) <= 8) tick = factor * decade;
    }
    ticks = static_cast<int>(most / tick) + 1;
  }

  double share_of(double value) const { return value / (tick * ticks); }

  double tick = 1;
  int ticks = 1;
};

struct chart {
  double x_of(double cost) const { return std::lerp(plot_left, plot_right, costs.share_of(cost)); }
  double y_of(double seconds) const {
    return std::lerp(plot_bottom, plot_top, times.share_of(seconds));
  }

  std::string grid() const {
    std::string svg;
    for (int tick = 0; tick <= costs.ticks; ++tick) {
      const double x = x_of(tick * costs.tick);
      svg += grid_line(x, plot_top, x, plot_bottom) +
             text_at(x, plot_bottom + 18, "text-anchor='middle'",
                     fmt::format("{:g}", tick * costs.tick));
    }
    for (int tick = 0; tick <= times.ticks; ++tick) {
      const double y = y_of(tick * times.tick);
      svg += grid_line(plot_left, y, plot_right, y) +
             text_at(plot_left - 8, y + 4, "text-anchor='end'",
                     fmt::format("{:g}", tick * times.tick));
    }
    return svg +
           text_at((plot_left + plot_right) / 2, plot_bottom + 42, "text-anchor='middle'", "cost") +
           text_at(-(plot_top + plot_bottom) / 2, 22,
                   "text-anchor='middle' transform='rotate(-90)'", "seconds");
  }

  std::string dot(const offer& each, std::string_view looks) const {
    return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' {}><title>{}</title></circle>\n",
                       x_of(each.cost), y_of(each.seconds), looks, as_markup(cluster_text(each)));
  }

  axis costs;
  axis times;
};

/// Dominated clusters far from the frontier would squeeze it into a corner.
double reach_of(const ranked_offers& offers, double offer::* figure) {
  const double needed = std::max(offers.frontier.front().*figure, offers.frontier.back().*figure);
  double reach = needed;
  for (const offer& each : offers.dominated) {
    if (each.*figure <= 3 * needed) reach = std::max(reach, each.*figure);
  }
  return reach;
}

/// Points are numbered and listed beside the chart, where long names cannot hide each other.
std::string frontier_marks(const plan& answer, const chart& frame) {
  const std::vector<offer>& frontier = answer.offers.frontier;
  const std::size_t stride = (frontier.size() - 1) / (most_listed - 1) + 1;
  std::string steps;
  std::string marks;
  double legend_y = plot_top + 4;
  data_point numbered{-line_height, -line_height};
  for (std::size_t index = 0; index < frontier.size(); ++index) {
    const offer& each = frontier[index];
    const data_point at{frame.x_of(each.cost), frame.y_of(each.seconds)};
    const bool is_chosen = index == answer.choice;
    steps += index == 0 ? fmt::format("M{:.1f} {:.1f}", at.x, at.y)
                        : fmt::format("H{:.1f}V{:.1f}", at.x, at.y);
    marks += frame.dot(each, is_chosen ? "r='6' fill='#d55e00'" : "r='4' fill='#0072b2'");
    if (index % stride != 0 && !is_chosen) continue;
    const std::string looks = is_chosen ? "fill='#d55e00' font-weight='bold'" : "";
    if (is_chosen || std::hypot(at.x - numbered.x, at.y - numbered.y) > line_height * 0.7) {
      marks +=
          text_at(at.x - 7, at.y + 15, looks + " text-anchor='end'", std::to_string(index + 1));
      numbered = at;
    }
    marks += text_at(plot_right + 30, legend_y, looks,
                     fmt::format("({}) {} for {}: {}", index + 1, money_text(each.cost),
                                 seconds_text(each.seconds), cluster_text(each)));
    legend_y += line_height;
  }
  return fmt::format("<path d='{}' fill='none' stroke='#0072b2'/>\n{}", steps, marks);
}

}  // namespace

std::string plan_svg(const plan& answer) {
  const chart frame{axis(reach_of(answer.offers, &offer::cost)),
                    axis(reach_of(answer.offers, &offer::seconds))};
  std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' width='1000' height='500' viewBox='0 0 1000 500' "
      "font-family='sans-serif' font-size='12'>\n<rect width='1000' height='500' fill='white'/>\n";
  svg += text_at(plot_left, 26, "font-size='16'",
                 answer.predicted ? "Predicted cost and time" : "Cost and measured time");
  svg += text_at(plot_left, 45, "fill='#666'",
                 "Blue: the Pareto frontier. Orange: the choice. Grey: dominated clusters.");
  svg += frame.grid();
  for (const offer& each : answer.offers.dominated) {
    const bool is_inside =
        frame.costs.share_of(each.cost) <= 1 && frame.times.share_of(each.seconds) <= 1;
    if (is_inside) svg += frame.dot(each, "r='3' fill='#aaa'");
  }
  return svg + frontier_marks(answer, frame) + "</svg>\n";
}

}  // namespace throng::cli::planning
