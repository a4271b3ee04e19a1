// A floor plan, with zones side by side and the ends of each portal in one colour.
#include <format>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "formats/io.hpp"
#include "level/cell_index.hpp"
#include "level/height_ranges.hpp"
#include "level/spread.hpp"
#include "liminal/files.hpp"

namespace liminal {
namespace {

constexpr float kSheetPixels = 1400;

std::string hex(Colour colour) { return std::format("#{:06x}", to_pixel(colour) & 0xFFFFFFU); }
std::string number(float value) { return std::format("{}", std::round(value * 100.0) / 100 + 0.0); }

// XML has no way to write control characters.
std::string printable(std::string text) {
  std::ranges::replace_if(text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
  return text;
}

class Draughtsman {
 public:
  explicit Draughtsman(const Level& level)
      : level_(level),
        world_(level.world),
        spread_(level),
        size_(spread_.whole.high - spread_.whole.low),
        scale_(std::clamp(kSheetPixels / std::max(size_.x, size_.y), 3.0F, 60.0F)) {}

  std::string draw() {
    const Vec2 sheet{std::max(size_.x * scale_, 300.0F) + 2 * kMargin, size_.y * scale_ + 3.5F * kMargin};
    svg_ = add(document_, "svg",
               {{"xmlns", "http://www.w3.org/2000/svg"},
                {"width", number(sheet.x)},
                {"height", number(sheet.y)},
                {"viewBox", std::format("0 0 {} {}", number(sheet.x), number(sheet.y))},
                {"font-family", "sans-serif"},
                {"stroke-linecap", "round"}});
    add(svg_, "title", {}).text() = printable(level_.title).c_str();
    add(svg_, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fbfaf6"}});
    draw_cells();
    draw_things();
    draw_portals();
    draw_labels();
    draw_scale_bar(sheet.y - kMargin * 0.6F);
    std::ostringstream text;
    document_.save(text, "");
    return text.str();
  }

 private:
  using Attributes = std::initializer_list<std::pair<const char*, std::string>>;
  static constexpr float kMargin = 40;

  static pugi::xml_node add(pugi::xml_node parent, const char* name, Attributes attributes) {
    pugi::xml_node node = parent.append_child(name);
    for (const auto& [key, value] : attributes) node.append_attribute(key) = value.c_str();
    return node;
  }

  [[nodiscard]] Vec2 on_sheet(Vec2 spread) const {
    return Vec2{spread.x - spread_.whole.low.x, spread_.whole.high.y - spread.y} * scale_ + Vec2{kMargin, 2 * kMargin};
  }
  [[nodiscard]] Vec2 on_sheet(Index cell, Vec2 point) const {
    return on_sheet(point + spread_.shifts[level_.zone_of(cell)]);
  }
  static std::string to(char command, Vec2 point) {
    return std::format("{}{} {}", command, number(point.x), number(point.y));
  }

  // In pieces, since XML readers refuse very long attributes.
  static void extend(std::vector<std::string>& pieces, const std::string& more) {
    if (pieces.empty() || pieces.back().size() > 60'000) pieces.emplace_back();
    pieces.back() += more;
  }

  void path(const std::vector<std::string>& pieces, const std::string& fill, const std::string& stroke, float width) {
    for (const std::string& data : pieces)
      add(svg_, "path", {{"d", data}, {"fill", fill}, {"stroke", stroke}, {"stroke-width", number(width)}});
  }

  void circle(Vec2 centre, float radius, const std::string& fill) {
    add(svg_, "circle", {{"cx", number(centre.x)}, {"cy", number(centre.y)}, {"r", number(radius)}, {"fill", fill}});
  }

  void text(const std::string& words, Vec2 at, float size, const char* anchor = "middle",
            const char* fill = "#2b2a27") {
    add(svg_, "text",
        {{"x", number(at.x)},
         {"y", number(at.y + size * 0.35F)},
         {"font-size", number(size)},
         {"text-anchor", anchor},
         {"fill", fill}})
        .text() = printable(words).c_str();
  }

  void draw_cells() {
    const std::vector<HeightRange> ranges = height_ranges(world_);
    const auto [lowest, highest] = std::ranges::minmax(ranges, {}, &HeightRange::lowest_floor);
    std::map<std::string, std::vector<std::string>> floors;
    std::vector<std::string> walls;
    std::vector<std::string> steps;
    for (Index cell = 0; cell < world_.cells.size(); ++cell) {
      const Index room = world_.cells[cell].room;
      const float share = (highest.lowest_floor - ranges[room].lowest_floor) /
                          std::max(highest.lowest_floor - lowest.lowest_floor, 3.0F);
      const auto edges = world_.edges_of(cell);
      std::string outline;
      for (std::size_t i = 0; i < edges.size(); ++i) {
        const Vec2 start = on_sheet(cell, edges[i].start);
        outline += to(i == 0 ? 'M' : 'L', start);
        if (edges[i].face == kNone) continue;
        const bool is_wall = edges[i].beyond == kNone || world_.faces[edges[i].face].blocks_bodies;
        if (!is_wall && scene_.heights_of(cell) == scene_.heights_of(edges[i].beyond)) continue;
        extend(is_wall ? walls : steps, to('M', start) + to('L', on_sheet(cell, edges[(i + 1) % edges.size()].start)));
      }
      const Colour shade = Colour{0.94F, 0.91F, 0.80F} * (1 - share) + Colour{0.62F, 0.70F, 0.74F} * share;
      extend(floors[ranges[room].moves ? "#c98f52" : hex(shade)], outline + 'Z');
    }
    for (const auto& [colour, pieces] : floors) path(pieces, colour, colour, 0.5F);
    path(steps, "none", "#8a867a", 0.6F);
    path(walls, "none", "#2b2a27", std::clamp(scale_ / 10, 1.0F, 2.5F));
  }

  void draw_things() {
    const float dot = std::clamp(scale_ / 7, 1.5F, 4.0F);
    const auto draw = [&](const Thing& thing, const Pose& pose) {
      if (thing.shape == Shape::kPillar)
        circle(on_sheet(pose.cell, pose.position), thing.size.x / 2 * scale_, "#2b2a27");
      if (thing.shape == Shape::kPicture) circle(on_sheet(pose.cell, pose.position), dot, "#5d8a57");
    };
    for (const Sprite& sprite : world_.sprites) {
      if (world_.things[sprite.thing].cell == sprite.pose.cell) draw(world_.things[sprite.thing], sprite.pose);
    }
    for (const Prop& prop : world_.props) draw(world_.things[prop.thing], prop.home);
    for (const Light& light : world_.lights) {
      if (light.pose.cell != kNone && light.kind != Light::Kind::kBounce)
        circle(on_sheet(light.pose.cell, light.pose.position), dot, "#f0b41c");
    }
    const Vec2 start = on_sheet(level_.start.cell, level_.start.position);
    const Vec2 ahead = Vec2{level_.start.ahead.x, -level_.start.ahead.y} * 9;
    path({to('M', start + ahead) + to('L', start - ahead * 0.7F + left_of(ahead) * 0.7F) +
          to('L', start - ahead * 0.3F) + to('L', start - ahead * 0.7F - left_of(ahead) * 0.7F) + 'Z'},
         "#d1342b", "#fbfaf6", 1);
    text("start", start + Vec2{0, 16}, 11, "middle", "#d1342b");
    for (const Pose& exit : level_.exits) text("EXIT", on_sheet(exit.cell, exit.position), 12, "middle", "#14803c");
  }

  struct Mark {
    Vec2 middle;
    Vec2 inwards;
  };

  Mark draw_side(Index side, const std::string& colour) {
    const auto landings = world_.sides[side].landings.of(world_.landings);
    const Vec2 from = on_sheet(landings.front().cell, landings.front().start);
    const Vec2 end = on_sheet(landings.back().cell, landings.back().end);
    const Vec2 inwards = -left_of(normalized(end - from));
    path({to('M', from + inwards * 2) + to('L', end + inwards * 2)}, "none", colour, 4);
    return {(from + end) / 2, inwards};
  }

  void draw_portals() {
    int count = 0;
    for (Index side = 0; side < world_.sides.size(); ++side) {
      if (world_.sides[side].portal == kNone) continue;
      const Portal& portal = world_.portals[world_.sides[side].portal];
      const Index back = world_.sides[portal.to].portal;
      const bool is_two_way = back != kNone && world_.portals[back].to == side;
      if (is_two_way && portal.to < side) continue;
      const std::string colour = hex(portal_colour(side, portal.to) * 0.8F);
      const Mark near = draw_side(side, colour);
      if (portal.to == side) {
        text("mirror", near.middle + near.inwards * 24, 10, "middle", colour.c_str());
        continue;
      }
      const Mark far = draw_side(portal.to, colour);
      const float bow = std::min(length(far.middle - near.middle) / 3, 90.0F);
      const std::string curve = to('M', near.middle) + to('C', near.middle - near.inwards * bow) +
                                to(' ', far.middle - far.inwards * bow) + to(' ', far.middle);
      add(svg_, "path",
          {{"d", curve},
           {"fill", "none"},
           {"stroke", colour},
           {"stroke-dasharray", "2 5"},
           {"stroke-width", "1.5"},
           {"opacity", "0.7"}});
      const std::string name = std::to_string(++count);
      for (const auto& [mark, suffix] : {std::pair{near, " in"}, {far, " out"}}) {
        const Vec2 badge = mark.middle + mark.inwards * 13;
        circle(badge, 8, colour);
        text(name, badge, 10, "middle", "#fff");
        if (!is_two_way) text(suffix, badge + Vec2{0, 14}, 10, "middle", colour.c_str());
      }
    }
  }

  void draw_labels() {
    // A name goes in the largest cell that has it.
    std::map<std::string_view, std::pair<double, Index>> homes;
    for (Index cell = 0; cell < world_.cells.size(); ++cell) {
      auto& home = homes[level_.room_labels[world_.cells[cell].room].name];
      home = std::max(home, {area_of(world_, cell), cell});
    }
    for (const auto& [name, home] : homes) {
      const float room = std::sqrt(static_cast<float>(home.first)) * scale_;
      const float size = std::clamp(1.6F * room / static_cast<float>(name.size() + 1), 4.0F, 13.0F);
      if (!name.empty() && (size > 4 || !level_.lenient))
        text(std::string(name), on_sheet(home.second, centre_of(world_, home.second)) - Vec2{0, 0.8F * size}, size);
    }
    for (std::size_t zone = 0; zone < level_.zones.size() && level_.zones.size() > 1; ++zone) {
      const auto& [low, high] = spread_.boxes[zone];
      const std::string& name = level_.zones[zone].name;
      const float size =
          std::min(1.7F * ((high.x - low.x) * scale_ + kMargin * 0.8F) / static_cast<float>(name.size() + 1), 13.0F);
      text(name, on_sheet({low.x, high.y}) - Vec2{0, 11}, size, "start", "#77736a");
    }
    text(level_.title, {kMargin, kMargin * 0.8F}, 22, "start");
  }

  void draw_scale_bar(float y) {
    const float metres = std::pow(10.0F, std::floor(std::log10(250 / scale_)));
    path({to('M', {kMargin, y}) + to('L', {kMargin + metres * scale_, y})}, "none", "#2b2a27", 2);
    text(std::format("{} m; north is up", metres), {kMargin + metres * scale_ + 8, y}, 12, "start");
  }

  const Level& level_;
  const World& world_;
  Stage stage_{world_};
  Scene scene_ = stage_.scene();
  Spread spread_;
  Vec2 size_;
  float scale_;  // pixels to the metre
  pugi::xml_document document_;
  pugi::xml_node svg_;
};

}  // namespace

void write_map(const std::filesystem::path& file, const Level& level) { write_file(file, Draughtsman(level).draw()); }

}  // namespace liminal
