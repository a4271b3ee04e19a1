#include <algorithm>

#include "formats/doom/import.hpp"

namespace liminal::doom {
namespace {

struct Decoration {
  int type;
  const char* sprite;  // with its frame's letter
};

constexpr auto kStanding = std::to_array<Decoration>({
    {5, "BKEYA"},    {6, "YKEYA"},    {8, "BPAKA"},    {10, "PLAYW"},   {12, "PLAYW"},   {13, "RKEYA"},
    {15, "PLAYN"},   {17, "CELPA"},   {18, "POSSL"},   {19, "SPOSL"},   {20, "TROOM"},   {21, "SARGN"},
    {22, "HEADL"},   {24, "POL5A"},   {25, "POL1A"},   {26, "POL6A"},   {27, "POL4A"},   {28, "POL2A"},
    {30, "COL1A"},   {31, "COL2A"},   {32, "COL3A"},   {33, "COL4A"},   {36, "COL5A"},   {37, "COL6A"},
    {38, "RSKUA"},   {39, "YSKUA"},   {40, "BSKUA"},   {43, "TRE1A"},   {47, "SMITA"},   {48, "ELECA"},
    {54, "TRE2A"},   {79, "POB1A"},   {80, "POB2A"},   {81, "BRS1A"},   {82, "SGN2A"},   {2001, "SHOTA"},
    {2002, "MGUNA"}, {2003, "LAUNA"}, {2004, "PLASA"}, {2005, "CSAWA"}, {2006, "BFUGA"}, {2007, "CLIPA"},
    {2008, "SHELA"}, {2010, "ROCKA"}, {2011, "STIMA"}, {2012, "MEDIA"}, {2014, "BON1A"}, {2015, "BON2A"},
    {2018, "ARM1A"}, {2019, "ARM2A"}, {2035, "BAR1A"}, {2046, "BROKA"}, {2047, "CELLA"}, {2048, "AMMOA"},
    {2049, "SBOXA"},
});

constexpr auto kGlowing = std::to_array<Decoration>({
    {29, "POL3A"},   {34, "CANDA"},   {35, "CBRAA"},   {41, "CEYEA"},   {42, "FSKUA"},   {44, "TBLUA"},
    {45, "TGRNA"},   {46, "TREDA"},   {55, "SMBTA"},   {56, "SMGTA"},   {57, "SMRTA"},   {70, "FCANA"},
    {83, "MEGAA"},   {85, "TLMPA"},   {86, "TLP2A"},   {2013, "SOULA"}, {2022, "PINVA"}, {2023, "PSTRA"},
    {2024, "PINSA"}, {2025, "SUITA"}, {2026, "PMAPA"}, {2028, "COLUA"}, {2045, "PVISA"},
});

constexpr auto kHanging = std::to_array<Decoration>({
    {49, "GOR1A"},
    {50, "GOR2A"},
    {51, "GOR3A"},
    {52, "GOR4A"},
    {53, "GOR5A"},
    {59, "GOR2A"},
    {60, "GOR4A"},
    {61, "GOR3A"},
    {62, "GOR5A"},
    {63, "GOR1A"},
    {73, "HDB1A"},
    {74, "HDB2A"},
    {75, "HDB3A"},
    {76, "HDB4A"},
    {77, "HDB5A"},
    {78, "HDB6A"},
});

}  // namespace

void import_things(const Map& map, Art& art, Plan& plan) {
  const auto add_all = [&](std::span<const Decoration> kinds, bool glows, bool hangs) {
    for (const MapThing& thing : map.things) {
      const auto kind = std::ranges::find(kinds, thing.type, &Decoration::type);
      const auto sprite = thing.present && kind != kinds.end() ? art.sprite(kind->sprite) : std::nullopt;
      if (!sprite) continue;
      plan.things.push_back({.place = {.at = in_metres(thing.at)},
                             .material = sprite->material,
                             .pivot = sprite->pivot,
                             .elevation = hangs ? 0 : sprite->elevation,
                             .hangs = hangs,
                             .glows = glows});
    }
  };
  add_all(kStanding, false, false);
  add_all(kGlowing, true, false);
  add_all(kHanging, false, true);
}

}  // namespace liminal::doom
