// cub3D scenes: textures for the four ways that walls face, two colours, and then the grid.
#include <format>
#include <map>

#include "formats/grid/grid.hpp"
#include "formats/pictures.hpp"
#include "formats/text.hpp"

namespace liminal::grid {
namespace {

constexpr std::array<std::string_view, 8> kKeys{"NO", "WE", "SO", "EA", "S", "F", "C", "R"};
constexpr float kTile = TileMap::kUsualSize;
constexpr int kMostFoldersUp = 4;

bool looks_like_row(std::string_view line) { return trimmed(line).starts_with('1') || trimmed(line).starts_with('0'); }

class CubReader {
 public:
  explicit CubReader(const std::filesystem::path& file) : file_(file), plan_(empty_plan(file)) {}

  Plan read(std::string_view text) && {
    read_lines(text);
    // A key names the wall that is seen when looking that way, so NO goes on the faces that look south.
    constexpr std::array kStandIns{"brick", "concrete", "pool_tiles", "plaster"};
    for (std::size_t way = 0; way < 4; ++way) wall_.faces[way] = plan_.skin_of(picture(kKeys[way], kStandIns[way]));
    floor_ = {.heights = {0, kHeight},
              .floor = {colour("F", "carpet")},
              .ceiling = {colour("C", "ceiling_tiles")},
              .walls = wall_.faces[0].texture};
    add_rows(rows_, [&](char symbol, const std::string&) { return kind_of(symbol); }, plan_);
    if (!missing_.empty()) {
      plan_.warnings.push_back(
          std::format("{}: textures with stand-ins: {}, such as {}", plan_.where, missing_.size(), missing_.front()));
    }
    return std::move(plan_);
  }

 private:
  static constexpr float kHeight = 2.8F;

  struct Setting {
    std::string value;
    std::string where;
  };

  void read_lines(std::string_view text) {
    std::string junk;
    for (std::size_t number = 0; const std::string_view line : lines_of(text)) {
      const std::string where = std::format("{}:{}", plan_.where, ++number);
      if (trimmed(line).empty()) continue;
      const std::string key = upper_case(words_of(line).front());
      if (std::ranges::contains(kKeys, key)) {
        if (settings_.contains(key))
          throw InputError(where, std::format("{} is given already, at {}", key, settings_[key].where));
        settings_[key] = {std::string(trimmed(trimmed(line).substr(key.size()))), where};
      } else if (looks_like_row(line)) {
        if (!junk.empty())
          throw InputError(junk, "this line is not a row of tiles, but there are rows before and after it");
        rows_.push_back({expanded(line), number});
      } else if (!rows_.empty() && junk.empty()) {
        junk = where;
      }
    }
    if (rows_.empty()) throw InputError(plan_.where, "it has no grid: rows of 1 for wall and 0 for floor");
    if (!junk.empty()) plan_.warnings.push_back(junk + ": the text after the grid is left out");
  }

  // A tab reaches the next multiple of four, as the editors of these files show it.
  static std::string expanded(std::string_view line) {
    std::string row;
    for (const char symbol : upper_case(line.substr(0, line.find_last_not_of(" \t") + 1))) {
      row.append(symbol == '\t' ? 4 - row.size() % 4 : 1, symbol == '\t' ? ' ' : symbol);
    }
    return row;
  }

  // Paths are relative to wherever the scene's own program ran, which is usually some folders up.
  [[nodiscard]] std::filesystem::path search_for(const std::string& name) const {
    std::filesystem::path folder = file_.parent_path();
    for (int up = 0; up <= kMostFoldersUp; ++up, folder /= "..") {
      if (std::error_code error; std::filesystem::exists(beside(folder, name), error)) return beside(folder, name);
    }
    return beside(file_.parent_path(), name);
  }

  Index picture(std::string_view key, std::string_view stand_in) {
    const auto setting = settings_.find(std::string(key));
    if (setting == settings_.end()) return plan_.built_in(stand_in);
    const std::filesystem::path path = search_for(setting->second.value);
    plan_.files.push_back(path.string());
    try {
      Material material = material_of(path.string(), read_picture(path));
      if (key != "S") material.size = {kTile, kHeight};
      plan_.materials.push_back(std::move(material));
      return static_cast<Index>(plan_.materials.size() - 1);
    } catch (const InputError& error) {
      missing_.emplace_back(error.what());
      return plan_.built_in(stand_in);
    }
  }

  Index colour(const std::string& key, std::string_view stand_in) {
    const auto setting = settings_.find(key);
    if (setting == settings_.end()) return plan_.built_in(stand_in);
    const auto& [value, where] = setting->second;
    if (value.contains('/') || lower_case(value).ends_with(".xpm") || lower_case(value).ends_with(".png"))
      return picture(key, stand_in);
    std::vector<float> parts;
    for (const std::string_view word : words_of(value, " \t,;"))
      parts.push_back(static_cast<float>(std::clamp(parse_number(word).value_or(-1), -1.0, 256.0) / 255));
    if (parts.size() != 3 || std::ranges::min(parts) < 0 || std::ranges::max(parts) > 1) {
      throw InputError(where, key + " should be three numbers from 0 to 255, such as 220,100,0");
    }
    Material material = plan_.materials[plan_.built_in("plain")];
    material.name = key == "F" ? "floor" : "ceiling";
    material.tint({parts[0], parts[1], parts[2]});
    plan_.materials.push_back(std::move(material));
    return static_cast<Index>(plan_.materials.size() - 1);
  }

  TileKind kind_of(char symbol) {
    if (symbol == '1' || symbol == ' ') return wall_;
    TileKind kind{.floor = floor_, .blends_in = symbol != '0'};
    if (const std::size_t quarters = std::string_view("ENWS").find(symbol); quarters != std::string_view::npos) {
      kind.start = 90.0F * static_cast<float>(quarters);
    } else if (symbol == 'D') {
      kind.door = plan_.built_in("door");
    } else if (symbol != '0') {
      // Other symbols are private to each project, and mostly sprites.
      if (sprite_ == kNone) sprite_ = picture("S", "plant");
      kind.thing = {.material = sprite_};
    }
    return kind;
  }

  std::filesystem::path file_;
  Plan plan_;
  std::map<std::string, Setting> settings_;
  std::vector<Row> rows_;
  std::vector<std::string> missing_;
  TileKind wall_;
  Plan::Room floor_;
  Index sprite_ = kNone;
};

}  // namespace

Plan import_cub(std::string_view text, const std::filesystem::path& file) { return CubReader(file).read(text); }

}  // namespace liminal::grid
