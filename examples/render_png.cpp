// Draws a level from its start, with no window: render_png LEVEL view.png
#include <iostream>
#include <liminal/liminal.hpp>

int main(int count, char** arguments) try {
  using namespace liminal;
  if (count != 3) throw InputError("", "usage: render_png LEVEL view.png");
  const Level level = compile(read_plan(arguments[1]));
  Stage stage(level.world);
  const Player player = spawn_player(stage.scene(), level.movement, level.start);
  arrange(stage.scene(), player);

  Image image(1280, 720);
  Renderer().draw(stage.scene(), camera_of(stage.scene(), player), image.canvas());
  write_png(arguments[2], image);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
