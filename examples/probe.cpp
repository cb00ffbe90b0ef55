// example_probe MAP X Y: the ground at a point of any game's map.
#include <orogen/world.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 4) throw std::invalid_argument("usage: example_probe MAP X Y");
  orogen::Report report;
  report.on_warning = [](const orogen::Warning& warning) { std::cerr << warning.message << '\n'; };
  const orogen::World world = orogen::World::open(words[1], {}, report);
  const orogen::Probe probe = world.probe(std::stod(words[2]), std::stod(words[3]), std::nullopt, report);
  if (probe.height) {
    std::cout << "height " << *probe.height << " on " << probe.surface << "\n";
  } else {
    std::cout << "no ground\n";
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
