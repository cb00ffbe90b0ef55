// example_shader DATA NAME: a Quake shader as written, and the material that it becomes.
#include <orogen/shaders.h>

#include <iostream>

int main(int count, char** words) try {
  if (count != 3) throw std::invalid_argument("usage: example_shader DATA NAME");
  orogen::Report report;
  report.on_warning = [](const orogen::Warning& warning) { std::cerr << warning.message << '\n'; };
  const orogen::ShaderLibrary shaders = orogen::ShaderLibrary::open({.data = {words[1]}}, report);
  std::cout << shaders.info(words[2], report).to_text() << shaders.resolve(words[2], report).to_text();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
