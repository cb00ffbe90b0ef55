// example_reshape MAP FORMULA OUT: new heights, with all else kept.
#include <orogen/world.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 4) throw std::invalid_argument("usage: example_reshape MAP FORMULA OUT");
  orogen::Report report;
  report.on_warning = [](const orogen::Warning& warning) { std::cerr << warning.message << '\n'; };
  orogen::World::open(words[1], {}, report).with_formula(words[2], {}, report).save(words[3], report);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
