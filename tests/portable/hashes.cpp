// Prints what must be the same on every platform: `liminal_hashes PACK REPLAY`, where the pack has been inflated.
#include <format>
#include <iostream>

#include "core/random.hpp"
#include "formats/io.hpp"
#include "formats/pack.hpp"
#include "formats/pictures.hpp"
#include "game/playback.hpp"
#include "liminal/generate.hpp"

int main(int count, char** arguments) try {
  using namespace liminal;
  if (count != 3) return 2;
  const Pack pack(read_file(arguments[1]), arguments[1]);
  const Replay replay = parse_replay(read_file(arguments[2]), arguments[2]);
  for (const Take& take : replay.takes) {
    const std::uint32_t hash = replayed_hash(compile(pack.level(take.level), {.surfaces = false}), take);
    std::cout << std::format("{} {:08x} {}\n", take.level, hash, hash == take.hash ? "as recorded" : "DIFFERS");
  }
  for (const auto generate : {generate_voronoi, generate_backrooms}) {
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
      const Plan plan = generate({.seed = seed, .strangeness = 1});
      std::uint32_t hash = 0;
      for (const char letter : spell_level(plan, {})) hash = scrambled(hash + static_cast<unsigned char>(letter));
      std::cout << std::format("{} {:08x}\n", plan.title, hash);
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
