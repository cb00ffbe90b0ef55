// example_render MAP OUT.png: a picture, with no display.
#include <orogen/world.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 3) throw std::invalid_argument("usage: example_render MAP OUT.png");
  orogen::Report report;
  report.on_warning = [](const orogen::Warning& warning) { std::cerr << warning.message << '\n'; };
  const orogen::RenderOptions options{.width = 960, .height = 540, .settings = {"r_water_quality=3"}};
  orogen::World::open(words[1], {}, report).render(options, report).save(words[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
