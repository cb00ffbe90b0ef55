// example_edit MAP OUT: digs a pond by steps, takes one back, sands its shore with a field, and measures it with a ray.
#include <orogen/steps.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 3) throw std::invalid_argument("usage: example_edit MAP OUT");
  orogen::Report report;
  orogen::History history(orogen::World::open(words[1], {}, report));
  history.run("raise -2 at=0,0 radius=8", report);
  history.run("raise -2 at=0,0 radius=4", report);
  history.undo();
  history.run("water 2 at=0,0 radius=10 fade=0", report);

  const orogen::Field shore = orogen::Field::formula("distance(depth > 0) < 2");
  const orogen::World pond = history.world().with_surface("sand", shore, report);
  pond.save(words[2], report);

  if (const auto hit = pond.cast_ray({10, 10, 5000}, {0, 0, -1}, report))
    std::cout << "the pond's floor is at " << hit->position[2] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
