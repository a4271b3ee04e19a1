#include "support/desktop.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cstring>
#include <thread>

#include "formats/io.hpp"
#include "formats/text.hpp"

namespace liminal::test {
namespace {

bool eventually(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

bool has_line(const std::filesystem::path& file) {
  return std::filesystem::exists(file) && read_file(file).ends_with('\n');
}

}  // namespace

bool Desktop::is_available() { return shell(Scratch(), "command -v Xvfb && command -v xdotool").exit_code == 0; }

Desktop::Desktop(const Scratch& folder, const std::string& arguments, bool has_speakers) : folder_(folder) {
  shell(folder,
        "timeout 300 Xvfb -displayfd 3 -screen 0 640x360x24 -fbdir . -nolisten tcp -nocursor -noreset 3>display "
        ">server.log 2>&1 & echo $! >server.pid");
  EXPECT_TRUE(eventually([&] { return has_line(folder / "display"); }));
  // X11's client libraries keep memory until the end, which LeakSanitizer would report.
  shell(folder,
        "(DISPLAY=:$(cat display) SDL_VIDEO_DRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 "
        "ASAN_OPTIONS=detect_leaks=0 SDL_AUDIO_DISK_OUTPUT_FILE=sound.raw SDL_AUDIO_DRIVER=" +
            std::string(has_speakers ? "disk" : "none") + " XDG_DATA_HOME=$PWD timeout 300 liminal " + arguments +
            " --size 640x360; echo $? >exit_code) >program.log 2>&1 &");
  send("windowfocus %1");
}

Desktop::~Desktop() { shell(folder_, "kill $(cat server.pid)"); }

void Desktop::send(const std::string& commands) const {
  const Printed outcome = shell(
      folder_, "DISPLAY=:$(cat display) timeout 60 xdotool search --sync --onlyvisible --name Liminal " + commands);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.errors << read_file(folder_ / "program.log");
}

// The server keeps its screen in an XWD file, which ends with the pixels.
Image Desktop::screen() const {
  const std::string bytes = read_file(folder_ / "Xvfb_screen0");
  Image image(kWidth, kHeight);
  constexpr std::size_t kRowBytes = sizeof(Pixel) * kWidth;
  const char* row = bytes.data() + bytes.size() - kRowBytes * kHeight;
  for (int y = 0; y < kHeight; ++y, row += kRowBytes) {
    std::memcpy(&image.at(0, y), row, kRowBytes);
    for (int x = 0; x < kWidth; ++x) image.at(x, y) |= 0xFF000000;
  }
  return image;
}

bool Desktop::shows(const std::function<bool(const Image&)>& wanted) const {
  return eventually([&] { return wanted(screen()); });
}

std::string Desktop::ending() const {
  if (!eventually([&] { return has_line(folder_ / "exit_code"); })) return "still running";
  return std::string(trimmed(read_file(folder_ / "exit_code"))) + read_file(folder_ / "program.log");
}

}  // namespace liminal::test
