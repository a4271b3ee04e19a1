#include "formats/doom/map.hpp"

#include <algorithm>
#include <format>
#include <span>

#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::doom {
namespace {

constexpr auto kMapLumps =
    std::to_array<std::string_view>({"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES",
                                     "SECTORS", "REJECT", "BLOCKMAP", "BEHAVIOR", "TEXTMAP"});

std::span<const Lump> lumps_of(const Wad& wad, const std::string& name) {
  const std::span<const Lump> all = wad.lumps();
  for (std::size_t marker = all.size(); marker-- > 0;) {
    if (!wad.starts_map(marker) || all[marker].name() != name) continue;
    const auto rest = all.subspan(marker + 1);
    return {rest.begin(), std::ranges::find_if(
                              rest, [](const Lump& lump) { return !std::ranges::contains(kMapLumps, lump.name()); })};
  }
  throw InputError(wad.file(), std::format("it has no map called {}{}", name, suggestion(name, wad.map_names())));
}

// Calls `read(offset)` for each record of a lump.
template <class Read>
auto read_records(const Lump& lump, std::size_t size, Read read) {
  std::vector<decltype(read(size))> records;
  for (std::size_t i = 0, count = lump.count_records(size); i < count; ++i) records.push_back(read(i * size));
  return records;
}

Index checked(const Lump& lump, std::size_t record, Index index, std::size_t count, std::string_view kind) {
  if (index >= count)
    lump.reject(std::format("entry {} refers to {} {}, but the map has {}", record, kind, index, count));
  return index;
}

Point point_at(const Lump& lump, std::size_t at) {
  return {static_cast<double>(lump.i16(at)), static_cast<double>(lump.i16(at + 2))};
}
Vec2 pair_at(const Lump& lump, std::size_t at) {
  return {static_cast<float>(lump.i16(at)), static_cast<float>(lump.i16(at + 2))};
}

void read_hexen_action(const Lump& lump, std::size_t at, Linedef& line) {
  constexpr int kSetIdentification = 121;
  constexpr int kSetPortal = 156;
  line.special = lump.u8(at + 6);
  for (std::size_t i = 0; i < line.args.size(); ++i) line.args[i] = lump.u8(at + 7 + i);
  line.is_walked = (lump.u16(at + 4) & 0x1C00U) == 0;
  line.ids.clear();
  if (line.special == kSetPortal) line.ids = {line.args[1]};
  if (line.special != kSetIdentification) return;
  line.ids = {line.args[0] + 256 * line.args[4]};
  line.special = 0;
}

std::vector<Linedef> read_linedefs(const Lump& lump, const Lump& vertexes, const Map& map) {
  constexpr unsigned kHexenBlocking = 0xC001;  // with ZDoom's flags for players and for everything

  const std::size_t size = map.is_parameterised ? 16 : 14;
  const auto points = read_records(vertexes, 4, [&](std::size_t at) { return point_at(vertexes, at); });
  return read_records(lump, size, [&](std::size_t at) {
    const auto vertex = [&](std::size_t field) {
      return points[checked(lump, at / size, lump.u16(at + field), points.size(), "vertex")];
    };
    const auto side = [&](std::size_t field) {
      if (lump.u16(at + field) == 0xFFFF) return kNone;
      const Index index = checked(lump, at / size, lump.u16(at + field), map.sidedefs.size(), "sidedef");
      checked(lump, at / size, map.sector_of(index), map.sectors.size(), "sector");
      return index;
    };
    const auto has = [&](unsigned flag) { return (lump.u16(at + 4) & flag) != 0; };
    Linedef line{vertex(0), vertex(2), side(size - 4), side(size - 2),   has(map.is_parameterised ? kHexenBlocking : 1),
                 has(4),    has(8),    has(16),        lump.u16(at + 6), {lump.u16(at + 8)}};
    if (map.is_parameterised) read_hexen_action(lump, at, line);
    return line;
  });
}

std::vector<MapThing> read_things(const Lump& lump, bool is_hexen) {
  constexpr unsigned kMiddleSkill = 2;
  constexpr unsigned kMultiplayerOnly = 16;
  constexpr unsigned kHexenSinglePlayer = 0x100;
  return read_records(lump, is_hexen ? 20 : 10, [&](std::size_t at) {
    const std::size_t rest = at + (is_hexen ? 8 : 4);
    const unsigned flags = lump.u16(rest + 4);
    const bool is_alone = is_hexen ? (flags & kHexenSinglePlayer) != 0 : (flags & kMultiplayerOnly) == 0;
    return MapThing{
        point_at(lump, at + (is_hexen ? 2 : 0)), static_cast<float>(lump.i16(rest)), lump.u16(rest + 2),
        is_alone && (flags & kMiddleSkill) != 0, is_hexen ? lump.u16(at) : 0,        is_hexen ? lump.u8(at + 15) : 0};
  });
}

}  // namespace

Map read_map(const Wad& wad, const std::string& name) {
  if (wad.map_names().empty()) throw InputError(wad.file(), "it holds no map");
  Map map{.name = name.empty() ? wad.map_names().front() : upper_case(name)};
  map.where = wad.file() + ": " + map.name;
  const std::span<const Lump> lumps = lumps_of(wad, map.name);
  if (lumps.front().name() == "TEXTMAP") {
    read_udmf(lumps.front().bytes(0, lumps.front().size()), map);
    return map;
  }
  map.is_parameterised = std::ranges::contains(lumps, "BEHAVIOR", &Lump::name);
  const auto find = [&](const std::string& wanted) -> const Lump& {
    const auto found = std::ranges::find(lumps, wanted, &Lump::name);
    if (found == lumps.end()) throw InputError(map.where, "it has no " + wanted + " lump");
    return *found;
  };

  const Lump& sectors = find("SECTORS");
  map.sectors = read_records(sectors, 26, [&](std::size_t at) {
    const Vec2 heights = pair_at(sectors, at);
    return Sector{{heights.x, heights.y},
                  sectors.name_at(at + 4),
                  sectors.name_at(at + 12),
                  sectors.i16(at + 20),
                  {sectors.u16(at + 24)}};
  });
  const Lump& sides = find("SIDEDEFS");
  map.sidedefs = read_records(sides, 30, [&](std::size_t at) {
    return Sidedef{pair_at(sides, at), sides.name_at(at + 4), sides.name_at(at + 12), sides.name_at(at + 20),
                   sides.u16(at + 28)};
  });
  map.linedefs = read_linedefs(find("LINEDEFS"), find("VERTEXES"), map);
  map.things = read_things(find("THINGS"), map.is_parameterised);
  return map;
}

}  // namespace liminal::doom
