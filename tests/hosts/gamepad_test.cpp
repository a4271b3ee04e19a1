#include <gtest/gtest.h>

#include "game/game.hpp"
#include "hosts/desktop/controls.hpp"
#include "support/fixture.hpp"

namespace liminal::test {
namespace {

TEST(Gamepad, ChoosesFromTheMenuWalksLooksAndPauses) {
  SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "dummy");
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  ASSERT_TRUE(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMEPAD)) << SDL_GetError();
  const SDL_VirtualJoystickDesc description{.version = sizeof description,
                                            .type = SDL_JOYSTICK_TYPE_GAMEPAD,
                                            .naxes = SDL_GAMEPAD_AXIS_COUNT,
                                            .nbuttons = 15};
  SDL_Joystick* const pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&description));
  Controls controls(SDL_CreateWindow("test", 64, 36, 0));
  Game game({Story{.levels = {"a"}, .backdrop = "a"},
             [](const std::string&) { return parse_level("room.rect = [-20, -20, 20, 20]", "a"); }});
  const auto run = [&](int frames) {
    for (int i = 0; i < frames || game.is_loading(); ++i) game.advance(controls.poll(game).value_or(Input()), 0.02F);
  };
  const auto tap = [&](SDL_GamepadButton button) {
    for (const bool is_down : {true, false}) {
      SDL_SetJoystickVirtualButton(pad, button, is_down);
      run(2);
    }
  };
  run(2);
  tap(SDL_GAMEPAD_BUTTON_SOUTH);
  ASSERT_NE(game.venue(), nullptr);
  Session& session = game.venue()->session();
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTX, 3000);
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, 0);
  run(50);
  EXPECT_EQ(session.camera().eye.position, Vec2{}) << "a stick at rest is never quite in the middle";
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
  run(50);
  EXPECT_GT(session.camera().eye.position.x, 2);
  SDL_SetJoystickVirtualAxis(pad, SDL_GAMEPAD_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
  run(25);
  EXPECT_NEAR(bearing(session.camera().eye.ahead), -95, 5);
  tap(SDL_GAMEPAD_BUTTON_START);
  tap(SDL_GAMEPAD_BUTTON_DPAD_DOWN);
  EXPECT_EQ(game.menu().page().items[game.menu().picked()].label, "Settings");
  SDL_Quit();
}

}  // namespace
}  // namespace liminal::test
