#include "formats/board/export.hpp"

#include <boost/pfr/core.hpp>
#include <cstring>
#include <format>
#include <numeric>

#include "core/sprites.hpp"
#include "formats/board/palette.hpp"
#include "formats/io.hpp"
#include "level/height_ranges.hpp"
#include "liminal/board.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

// A board bakes every light that shines at the start and stays where it is. Of the others it shows one at a time.
bool stays_lit(const Light& light, const World& world) {
  if (light.level == 0 || light.prop == kNone) return light.level > 0;
  const Prop& prop = world.props[light.prop];
  const auto is_put = [&](const Effect& effect) {
    return effect.kind == Effect::Kind::kPut && effect.subject.index == light.prop;
  };
  return prop.mode.shown && !prop.portable && prop.round_trip == 0 && std::ranges::none_of(world.effects, is_put);
}

// With doors open, so that there is light on them and beyond, and with no shadow of anything that moves.
std::vector<Pixel> still_light(const World& world) {
  Stage stage(world);
  const Scene scene = stage.scene();
  for (std::size_t room = 0; const HeightRange& range : height_ranges(world))
    scene.state.heights[room++].ceiling = range.highest_ceiling;
  for (Light& light : scene.state.lights) light.level = stays_lit(light, world) ? light.level : 0;
  std::ranges::fill(scene.state.prop_sprites, Sprite{});
  for (Index cell = 0; cell < world.cells.size(); ++cell)
    std::ignore = stage.light_at({cell, world.edges_of(cell)[0].start});
  for (const Prop& prop : world.props) {
    if (world.things[prop.thing].chart == kNone) continue;
    const Chart& chart = world.charts[world.things[prop.thing].chart];
    const Colour amount = stage.light_at(prop.home) * std::pow(Chart::kUnit / 255, 2.0F);
    std::fill_n(&scene.state.light[chart.first_texel], chart.width * chart.height,
                to_pixel({std::sqrt(amount.r), std::sqrt(amount.g), std::sqrt(amount.b)}));
  }
  return {scene.state.light.begin(), scene.state.light.end()};
}

BoardTextures textures_of(const Plan& plan, const World& world, int side) {
  BoardTextures textures;
  for (const Texture& texture : world.textures) {
    const MipLevel& largest = world.mip_levels[texture.levels.first];
    Vec2 size{static_cast<float>(largest.width), static_cast<float>(largest.height)};
    if (textures.pictures.size() < plan.materials.size()) {  // all but the default sky
      const Material& material = plan.materials[textures.pictures.size()];
      size = {static_cast<float>(material.image.width()), static_cast<float>(material.image.height())};
      // A small thing needs no more than `side` texels to a metre.
      size = size *
             std::min(static_cast<float>(side) * std::max(material.size.x / size.x, material.size.y / size.y), 1.0F);
    }
    textures.add(world, texture, static_cast<int>(size.x), static_cast<int>(size.y), side * side);
  }
  return textures;
}

std::vector<std::string> list_what_is_lost(const Level& level) {
  const World& world = level.world;
  std::vector<std::string> lost;
  const auto warn = [&](bool applies, std::string_view what) {
    if (applies) lost.push_back(std::format("{}: on a board, {}", level.where, what));
  };
  const auto changes_baked_light = [&](const Effect& effect) {
    return effect.kind >= Effect::Kind::kDim && effect.kind <= Effect::Kind::kColour &&
           world.lights[effect.subject.index].baked;
  };
  warn(std::ranges::count(world.lights, false, &Light::baked) > 2,
       "only one of the lights that move or start unlit shines at a time");
  warn(std::ranges::any_of(world.effects, changes_baked_light),
       "a rule that changes a fixed light changes its fitting, but not the light on the room");
  warn(std::ranges::any_of(world.props, [](const Prop& prop) { return prop.keeps_off > 0 || prop.mode.following; }),
       "figures stand still");
  return lost;
}

// Field by field, so that the padding between them stays zero and nothing of this program's memory gets out.
template <class T>
void copy_fields(const T& from, std::byte* to) {
  const auto copy = [&](const auto& field) {
    copy_fields(field, to + (reinterpret_cast<const std::byte*>(&field) - reinterpret_cast<const std::byte*>(&from)));
  };
  if constexpr (std::is_scalar_v<T> || std::has_unique_object_representations_v<T>) {
    std::memcpy(to, &from, sizeof from);
  } else if constexpr (std::ranges::range<T>) {
    std::ranges::for_each(from, copy);
  } else {
    boost::pfr::for_each_field(from, copy);
  }
}

std::vector<std::uint32_t> packed(board::Contents contents) {
  constexpr std::size_t kWord = sizeof(std::uint32_t);
  constexpr std::size_t kHeadWords = sizeof(board::Head) / kWord;
  std::vector<std::uint32_t> words(kHeadWords);
  for_each_array(contents, [&](auto items) {
    words.push_back(static_cast<std::uint32_t>(items.size()));
    const std::size_t first = words.size();
    words.resize(first + (items.size_bytes() + kWord - 1) / kWord);
    for (std::size_t i = 0; i < items.size(); ++i)
      copy_fields(items[i], reinterpret_cast<std::byte*>(words.data() + first) + i * sizeof items[i]);
  });
  copy_fields(board::head_for(std::span(words).subspan(kHeadWords)), reinterpret_cast<std::byte*>(words.data()));
  return words;
}

void list_needs(const board::Contents& contents, BoardPack& pack) {
  const World& world = contents.world;
  const std::size_t textures =
      contents.texels.size_bytes() + contents.pictures.size_bytes() + contents.palettes.size_bytes();
  const std::size_t light = world.baked_light.size_bytes() + world.charts.size_bytes();
  pack.flash = {{"textures", textures, "lower --texture-size"},
                {"light", light, "raise --light-spacing"},
                {"rooms and rules", pack.bytes().size() - textures - light},
                {"the engine's code", BoardPack::kCodeBytes}};
  pack.memory_bytes = Board::memory_needed(pack.bytes()).value();
  const std::size_t props = world.props.size() * (Prop::kMostSprites * sizeof(Sprite) + sizeof(Pose));
  const std::size_t rooms = world.rooms.size() * sizeof(Heights) + world.motions.size() * sizeof(Progress);
  pack.ram = {{std::format("{} lights", world.lights.size()), world.lights.size_bytes(), "use fewer"},
              {std::format("{} things that move", world.props.size()), props, "use fewer"},
              {std::format("the heights of {} rooms", world.rooms.size()), rooms},
              {"strips and working memory", pack.memory_bytes - world.lights.size_bytes() - props - rooms},
              {"the stack", Board::kStackBytes}};
}

}  // namespace

BoardPack make_board_pack(Plan plan, const BoardOptions& options) {
  plan.light_spacing = options.light_spacing;
  const Level lit = compile(plan);
  // The same without the lights that stand for bounces, which would only take up RAM.
  Level bare = compile(plan, {.surfaces = false});
  for (Light& light : bare.arrays.lights) light.baked = stays_lit(light, bare.world);
  for (std::size_t i = 0; i < bare.arrays.things.size(); ++i) bare.arrays.things[i].chart = lit.world.things[i].chart;
  const std::vector<Pixel> light = lit.world.is_lit() ? still_light(lit.world) : std::vector<Pixel>();

  const BoardTextures textures = textures_of(plan, lit.world, options.texture_size);
  std::vector<Slice> texts;
  std::string letters;
  for (const std::string& text : lit.texts) {
    texts.push_back({static_cast<Index>(letters.size()), static_cast<Index>(text.size())});
    letters += text;
  }

  const board::Setting setting{lit.world.atmosphere, lit.movement, lit.start};
  board::Contents contents{bare.world, {&setting, 1},     lit.exits,         texts,
                           letters,    textures.pictures, textures.palettes, textures.texels};
  contents.world.cells = lit.world.cells;
  contents.world.edges = lit.world.edges;
  contents.world.charts = lit.world.charts;
  contents.world.textures = lit.world.textures;
  contents.world.baked_light = light;
  BoardPack pack{.words = packed(contents), .warnings = lit.warnings};
  std::ranges::copy(list_what_is_lost(bare), std::back_inserter(pack.warnings));
  list_needs(contents, pack);
  return pack;
}

std::size_t total_within(std::vector<BoardPack::Need> needs, std::size_t budget, const std::string& memory,
                         const std::string& where) {
  const auto kilobytes = [](std::size_t bytes) { return (bytes + 1023) / 1024; };
  std::ranges::stable_sort(needs, std::greater(), &BoardPack::Need::bytes);
  std::size_t total = 0;
  std::string list;
  for (const auto& [what, bytes, remedy] : needs) {
    total += bytes;
    if (bytes > 0)
      list += std::format("\n  {} KB for {}{}", kilobytes(bytes), what, remedy.empty() ? "" : " (" + remedy + ')');
  }
  if (total <= budget) return total;
  throw InputError(where, std::format("it needs {} KB of {}, and the budget is {} KB:{}", kilobytes(total), memory,
                                      kilobytes(budget), list));
}

void write_board_pack(const std::filesystem::path& folder, const BoardPack& pack) {
  constexpr std::string_view kNotice = "// Written by `liminal export board`.\n";
  make_folder(folder);
  for (const char* name : {"level.cpp", "level.hpp"}) {
    if (std::filesystem::exists(folder / name) && !read_file(folder / name).starts_with(kNotice))
      throw InputError((folder / name).string(), "this file is not from an earlier export; name another folder");
  }
  std::string words;
  for (std::size_t i = 0; i < pack.words.size(); ++i)
    words += std::format("{}{}u,", i % 12 == 0 ? "\n" : "", pack.words[i]);
  write_file(folder / "level.pack", {reinterpret_cast<const char*>(pack.words.data()), pack.bytes().size()});
  write_file(folder / "level.hpp", std::format(R"({}#pragma once

#include <cstddef>
#include <span>

/// The memory that `liminal::Board::start` needs for a picture of up to 240 rows.
inline constexpr std::size_t kLevelMemory = {};

std::span<const std::byte> level_pack();
)",
                                               kNotice, pack.memory_bytes));
  write_file(folder / "level.cpp", std::format(R"({}#include "level.hpp"

#include <cstdint>

static const std::uint32_t kWords[] = {{{}
}};

std::span<const std::byte> level_pack() {{ return std::as_bytes(std::span(kWords)); }}
)",
                                               kNotice, words));
}

}  // namespace liminal
