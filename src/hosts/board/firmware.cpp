// Firmware for QEMU. It plays the commands in walk.bin and measures itself, with the host's files reached by
// semihosting.
#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdio>

#include "hosts/board/trace.hpp"

// The linker places these.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming, modernize-avoid-c-arrays)
extern "C" const std::byte pack_partition[], __flash[], __text_end[], __ram[], __stack[];
extern "C" std::byte __bss_end[];
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming, modernize-avoid-c-arrays)

namespace liminal::firmware {
namespace {

constexpr std::size_t kPartitionBytes = std::size_t{16} << 20U;
constexpr std::byte kUntouched{0xA5};

// What is left of 96 KB by the stack and the C library.
std::array<std::byte, std::size_t{95} * 1024 - Board::kStackBytes> memory;

std::uint32_t instructions() {
  std::uint32_t count = 0;  // NOLINT(misc-const-correctness)
#ifdef __riscv
  asm volatile("rdinstret %0" : "=r"(count) : : "memory");
#endif
  return count;
}

// Fills all that the stack can grow into, so that its deepest point can be found later.
[[gnu::noinline]] void mark_stack() {
  constexpr std::ptrdiff_t kOwnFrame = 64;
  const auto* const end = static_cast<const std::byte*>(__builtin_frame_address(0)) - kOwnFrame;
  for (volatile std::byte* byte = __bss_end; byte < end; ++byte) *byte = kUntouched;
}

std::uint32_t deepest_stack() {
  const std::byte* byte = __bss_end;
  while (*byte == kUntouched) ++byte;
  return static_cast<std::uint32_t>(__stack - byte);
}

bool save(int file, std::span<const std::byte> bytes) {
  return write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
}

// Returns what went wrong, if anything did.
const char* run() {
  const std::span pack(pack_partition, kPartitionBytes);
  auto board = Board::start(pack, memory, kWidth, kHeight);
  if (!board) return board.error();
  const int walk = open("walk.bin", O_RDONLY);
  const int trace = open("trace.bin", O_WRONLY | O_CREAT | O_TRUNC, 0644);
  const int strips = open("strips.bin", O_WRONLY | O_CREAT | O_TRUNC, 0644);
  bool is_saved = walk >= 0;
  std::array<Command, kTicksPerFrame> commands;
  for (std::uint32_t frame = 0;; ++frame) {
    const auto bytes = read(walk, commands.data(), sizeof commands);
    if (bytes <= 0) break;
    FrameRecord record;
    std::uint32_t began = instructions();
    for (const Command& command : std::span(commands).first(static_cast<std::size_t>(bytes) / sizeof(Command)))
      board->tick(command);
    // A real board would only start a transfer here, so what this one does with a strip is not counted.
    board->draw([&](const Strip& strip) {
      record.instructions += instructions() - began;
      record.checksum = with_strip(record.checksum, strip);
      if (frame % kFramesPerPicture == 0) is_saved &= save(strips, std::as_bytes(strip.pixels));
      began = instructions();
    });
    is_saved &= save(trace, std::as_bytes(std::span(&record, 1)));
  }
  const std::size_t unused = memory.size() - Board::memory_needed(pack, kHeight).value_or(0);
  const Summary summary{hash_of(board->scene(), board->player()), static_cast<std::uint32_t>(__text_end - __flash),
                        static_cast<std::uint32_t>(static_cast<std::size_t>(__bss_end - __ram) - unused),
                        deepest_stack()};
  return is_saved && save(trace, std::as_bytes(std::span(&summary, 1))) ? nullptr : "cannot use the host's files";
}

}  // namespace
}  // namespace liminal::firmware

int main() {
  liminal::firmware::mark_stack();
  const char* const error = liminal::firmware::run();
  if (error != nullptr) std::puts(error);
  return error != nullptr ? 1 : 0;
}
