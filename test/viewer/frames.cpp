#include <algorithm>

#include "test/viewer/client.hpp"
#include "throng/io/graphs/graph_named.hpp"

namespace throng::test {
namespace {

struct plot : place {
  std::int32_t number = 0;
  THRONG_STATE(plot, number)
};

struct rover : agent<plot> {
  double speed = 0;
  THRONG_STATE(rover, speed)
  void roam(agent_context<plot>& self) { self.migrate(point{150, 0}); }
};

std::int32_t number_of(std::int64_t x, std::int64_t y) {
  return static_cast<std::int32_t>((7 * x + 13 * y) % 255);
}

void plots(model& m) {
  const auto land = m.places<plot>(
      torus{500, 300}, [](point at) { return make<plot>(number_of(at.x, at.y)); },
      activation::parallel, per_block{4096});
  const auto rovers = m.agents<rover>(land, placed_at(std::vector<point>{{10, 20}, {400, 250}}));
  m.frames(
      "land",
      {painted(rovers, [](const rover&, point at) { return rgb(at.y == 20 ? 0x010203 : 0); })});
  m.each_step([=] {
    rovers.call_all<&rover::roam>();
    rovers.manage_all();
  });
}

TEST_CASE("a frame has the very cells of its lattice, on any layout and under a cap") {
  for (const unsigned spaces : {1U, 3U}) {
    watched run(plots, spaces, {.threads = 2, .max_live = spaces == 1 ? 0U : 16384U});
    for (const char* query :
         {"", "width=70&height=70", "left=101.5&top=-9&right=433&bottom=170.2&width=50",
          "left=499&top=299"}) {
      CAPTURE(query);
      const frame got = run.web.frame_of(std::string{"scale=classes&"} + query);
      const json& cells = got.header["layers"][0];
      const std::int64_t stride = cells["stride"], left = cells["left"], top = cells["top"];
      std::vector<std::uint8_t> expected;
      for (std::int64_t row = 0; row != cells["rows"].get<std::int64_t>(); ++row) {
        for (std::int64_t column = 0; column != cells["columns"].get<std::int64_t>(); ++column) {
          expected.push_back(
              static_cast<std::uint8_t>(1 + number_of(left + column * stride, top + row * stride)));
        }
      }
      CHECK_FALSE(expected.empty());
      CHECK((got.array<std::uint8_t>(0, "shades") == expected));
    }
    CHECK(run.web.frame_of("width=70&height=70").header["layers"][0]["columns"] == 63);
    const frame linear = run.web.frame_of("");
    CHECK(linear.header["layers"][0]["most"] == 254);
    CHECK(linear.array<std::uint8_t>(0, "shades")[3] == 1 + number_of(3, 0));
    CHECK(run.web.frame_of("left=900&right=901").array<std::uint8_t>(0, "shades").empty());
  }
}

TEST_CASE("an agent is drawn by its rule, and can be followed to another space") {
  watched run(plots, 3);
  const frame got = run.web.frame_of("right=100");
  CHECK(got.array<float>(1, "xs") == std::vector{10.5F});
  CHECK(got.array<std::uint8_t>(1, "colors") == std::vector<std::uint8_t>{1, 2, 3, 255});
  const std::string who =
      "actor?address=" + std::to_string(got.array<std::uint64_t>(1, "addresses").at(0));
  CHECK(run.web.get("actor?x=10&y=20")["agents"][0]["address"] == run.web.get(who)["address"]);
  run.web.control("step", {{"steps", 2}});
  CHECK(run.web.get(who)["position"] == json{310, 20});
  CHECK(run.web.get("actor?x=310&y=20")["fields"]["number"] == number_of(310, 20));
  CHECK(run.web.get("actor?x=500&y=0")["status"] == 404);
}

TEST_CASE("a parked place says so") {
  watched run(plots, 1, {.threads = 1, .max_live = 4096 + 2});
  run.web.get("actor?x=0&y=0");
  CHECK(run.web.get("actor?x=0&y=0")["is_parked"] == false);
  CHECK(run.web.get("actor?x=300&y=200")["is_parked"] == true);
}

TEST_CASE("a crowd is thinned evenly, and is whole again from close by") {
  constexpr std::uint64_t count = 500'000;
  watched run([](model& m) { m.agents<rover>(m.places<plot>(torus{1000, 500}), evenly(count)); },
              2);
  const frame all = run.web.frame_of("color=off");
  const std::vector<float> xs = all.array<float>(1, "xs");
  CHECK(xs.size() <= 200'000);
  CHECK(static_cast<double>(xs.size()) * all.header["layers"][1]["thinning"].get<double>() ==
        doctest::Approx(count).epsilon(0.01));
  CHECK(2.0 * static_cast<double>(std::ranges::count_if(xs, [](float x) { return x < 500; })) ==
        doctest::Approx(static_cast<double>(xs.size())).epsilon(0.02));
  CHECK(run.web.frame_of("right=30&bottom=20").header["layers"][1]["count"] == 600);
}

struct corner : vertex<double> {
  vec2 at;
  vertex_ref leader = {0};
  THRONG_STATE(corner, at, leader)
};

TEST_CASE("a graph is drawn where its fields say, with each edge once") {
  const auto build = [](model& m) {
    m.graph<corner>(graph_named("grid:30x20", {}, 0),
                    [](const vertex_record& one) {
                      return make<corner>(vec2{static_cast<double>(one.id % 30),
                                               std::floor(static_cast<double>(one.id) / 30)});
                    },
                    {.per_block = 100});
  };
  watched run(build, 3);
  const frame got = run.web.frame_of("");
  CHECK(got.header["bounds"] == json{0, 0, 29, 19});
  const auto xs = got.array<float>(0, "xs"), ys = got.array<float>(0, "ys");
  const auto ends = got.array<std::uint32_t>(0, "edges");
  REQUIRE(ends.size() == 2 * (29 * 20 + 30 * 19));
  for (std::size_t nth = 0; nth != ends.size(); nth += 2) {
    REQUIRE(std::abs(xs[ends[nth]] - xs[ends[nth + 1]]) +
                std::abs(ys[ends[nth]] - ys[ends[nth + 1]]) ==
            1);
  }
  const auto first = static_cast<std::size_t>(std::ranges::find(xs, 0) - xs.begin());
  const json about = run.web.get("actor?address=" +
                                 std::to_string(got.array<std::uint64_t>(0, "addresses")[first]));
  CHECK(about["vertex"]["label"] == std::to_string(30 * static_cast<int>(ys[first])));
  CHECK(run.web.get("actor?address=" + about["fields"]["leader"].get<std::string>())
            .contains("vertex"));
}

TEST_CASE("an infinite value has no shade") {
  watched run([](model& m) {
    m.agents<rover>(m.places<plot>(torus{3, 1}), evenly(3),
                    [](auto& one) { return make<rover>(1.0 / one.position().x); });
  });
  std::vector<std::uint8_t> shades = run.web.frame_of("").array<std::uint8_t>(1, "shades");
  std::ranges::sort(shades);
  CHECK(shades == std::vector<std::uint8_t>{0, 1, 255});
}

struct larva : behavior {
  THRONG_STATE(larva)
};

struct moth : behavior {
  std::int32_t wingspan = 0;
  THRONG_STATE(moth, wingspan)
};

TEST_CASE("a frame is refused a field that nothing in its layer could have") {
  watched run(
      [](model& m) {
        plots(m);
        m.spawn_grid<larva>(torus{4, 4}, moore);
        m.spawn<moth>();
      },
      2);
  CHECK(run.web.get("frame?world=1&color=field:nubmer")["error"] ==
        "the layer plot has no numeric field 'nubmer'; did you mean 'number'?");
  CHECK(run.web.get("frame?world=1&color=auto,field:number")["status"] == 400);
  CHECK(run.web.get("frame?color=field:wingspam")["status"] == 400);
  CHECK(run.web.frame_of("color=field:wingspan").array<std::uint8_t>(0, "shades") ==
        std::vector<std::uint8_t>(16, 0));
}

TEST_CASE("a rule that throws fails its frame, and not the run") {
  const auto build = [](model& m) {
    plots(m);
    m.color_by<plot>([](const plot&) -> color { throw std::runtime_error("no paint"); });
  };
  watched run(build, 2);
  CHECK(run.web.get("frame")["error"] == "a rule has thrown: no paint");
  CHECK(run.web.get("frame?color=purple")["status"] == 400);
  CHECK(run.web.control("step")["step"] == 1);
}

}  // namespace
}  // namespace throng::test
