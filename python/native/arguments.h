// From Python's arguments to the library's. A mistake names the argument, and says what it should have been.
#pragma once

#include "results.h"

namespace orogen::python {

struct Argument {
  PyObject* object;  // Borrowed.
  std::string_view name;
  Call& call;

  [[nodiscard]] Argument part(PyObject* inner) const { return {inner, name, call}; }
  // `wanted` reads as "a number".
  [[noreturn]] void refuse_type(std::string_view wanted) const;
  [[noreturn]] void refuse_value(std::string_view wanted) const;
  // What iterating gives, as a tuple, which nothing can change under us. Text does not count.
  [[nodiscard]] Object items(std::string_view wanted) const;
  // Of a bytes object.
  [[nodiscard]] std::string_view bytes() const;
};

// as(argument, To<T>()) gives a T. The tag lets one name serve all types.
template <class T>
struct To {};

template <class T>
decltype(auto) take(const Argument& argument) {
  return as(argument, To<T>());
}

bool as(const Argument& argument, To<bool>);
int as(const Argument& argument, To<int>);
uint64_t as(const Argument& argument, To<uint64_t>);  // A seed, which may be written as a negative number.
double as(const Argument& argument, To<double>);
std::string as(const Argument& argument, To<std::string>);
std::string as(const Argument& argument, To<std::string_view>);
std::filesystem::path as(const Argument& argument, To<std::filesystem::path>);

Layer as(const Argument& argument, To<Layer>);
SurfaceClass as(const Argument& argument, To<SurfaceClass>);
ShaderDialect as(const Argument& argument, To<ShaderDialect>);
ObjAxes as(const Argument& argument, To<ObjAxes>);
SampleType as(const Argument& argument, To<SampleType>);
Engine as(const Argument& argument, To<Engine>);

GridSize as(const Argument& argument, To<GridSize>);
GridWindow as(const Argument& argument, To<GridWindow>);
GridPlacement as(const Argument& argument, To<GridPlacement>);
SampleCount as(const Argument& argument, To<SampleCount>);
Area as(const Argument& argument, To<Area>);
Script as(const Argument& argument, To<Script>);
Surface as(const Argument& argument, To<Surface>);
Terrain as(const Argument& argument, To<Terrain>);
Picture as(const Argument& argument, To<Picture>);
Field as(const Argument& argument, To<Field>);

// These come from a dict of keyword arguments.
OpenOptions as(const Argument& argument, To<OpenOptions>);
ShapeOptions as(const Argument& argument, To<ShapeOptions>);
EditOptions as(const Argument& argument, To<EditOptions>);
RenderOptions as(const Argument& argument, To<RenderOptions>);

inline Report& as(const Argument& argument, To<Report>) { return argument.call.report; }

template <Handle T>
T& as(const Argument& argument, To<T>) {
  if (PyCapsule_IsValid(argument.object, handle_name<T>) == 0)
    argument.refuse_type(fmt::format("an {}", handle_name<T>));
  return *static_cast<T*>(PyCapsule_GetPointer(argument.object, handle_name<T>));
}

template <class T>
std::optional<T> as(const Argument& argument, To<std::optional<T>>) {
  if (argument.object == Py_None) return std::nullopt;
  return take<T>(argument);
}

template <class T>
std::vector<T> as(const Argument& argument, To<std::vector<T>>) {
  const Object items = argument.items("a list");
  std::vector<T> values;
  values.reserve(PyTuple_Size(items.get()));
  for (Py_ssize_t i = 0; i < PyTuple_Size(items.get()); ++i)
    values.push_back(take<T>(argument.part(PyTuple_GetItem(items.get(), i))));
  return values;
}

template <class T>
std::vector<T> as(const Argument& argument, To<std::span<const T>>) {
  return take<std::vector<T>>(argument);
}

// `shape` says what is wanted, such as "(x, y)".
template <class... T>
std::tuple<T...> take_tuple(const Argument& argument, std::string_view shape) {
  const Object items = argument.items(shape);
  if (PyTuple_Size(items.get()) != sizeof...(T)) argument.refuse_value(shape);
  Py_ssize_t index = 0;
  const auto next = [&] { return argument.part(PyTuple_GetItem(items.get(), index++)); };
  return {take<T>(next())...};
}

std::array<double, 2> as(const Argument& argument, To<std::array<double, 2>>);
Point as(const Argument& argument, To<Point>);

template <class T>
Block<T> as(const Argument& argument, To<Block<T>>) {
  const std::string_view bytes = argument.bytes();
  std::vector<T> values(bytes.size() / sizeof(T));
  std::copy_n(bytes.begin(), values.size() * sizeof(T), reinterpret_cast<char*>(values.data()));
  return {std::move(values)};
}

}  // namespace orogen::python
