#include "arguments.h"

namespace orogen::python {
namespace {

// Python's own words would not name the argument. Any other exception, such as Ctrl-C, goes on.
void drop_complaint() {
  for (PyObject* kind : {PyExc_TypeError, PyExc_ValueError, PyExc_OverflowError}) {
    if (PyErr_ExceptionMatches(kind) != 0) return PyErr_Clear();
  }
  throw PythonError();
}

Object whole_number(const Argument& argument) {
  PyObject* const number = PyNumber_Index(argument.object);
  if (number != nullptr) return Object(number);
  drop_complaint();
  argument.refuse_type("a whole number");
}

std::string utf8_of(PyObject* text, const char* on_surrogates) {
  const Object bytes(PyUnicode_AsEncodedString(text, "utf-8", on_surrogates));
  return {PyBytes_AsString(bytes.get()), static_cast<size_t>(PyBytes_Size(bytes.get()))};
}

template <class Enum>
Enum one_of(const Argument& argument, const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, take<std::string>(argument));
  if (found == names.end()) argument.refuse_value(fmt::format("one of '{}'", fmt::join(names, "', '")));
  return static_cast<Enum>(found - names.begin());
}

template <class Enum>
std::vector<std::string_view> names_up_to(Enum last) {
  std::vector<std::string_view> names;
  for (int value = 0; value <= static_cast<int>(last); ++value) names.push_back(to_string(static_cast<Enum>(value)));
  return names;
}

}  // namespace

void Argument::refuse_type(std::string_view wanted) const {
  const Object type(PyObject_GetAttrString(Object(PyObject_Type(object)).get(), "__name__"));
  throw WrongType(fmt::format("{} must be {}, not {}", name, wanted, utf8_of(type.get(), "replace")));
}

void Argument::refuse_value(std::string_view wanted) const {
  const Object shown(PyUnicode_FromFormat("%.80R", object));
  throw Error(ErrorCode::bad_argument,
              fmt::format("{} must be {}, not {}", name, wanted, utf8_of(shown.get(), "replace")));
}

Object Argument::items(std::string_view wanted) const {
  if (PyUnicode_Check(object) || PyBytes_Check(object)) refuse_type(wanted);
  PyObject* const tuple = PySequence_Tuple(object);
  if (tuple != nullptr) return Object(tuple);
  drop_complaint();
  refuse_type(wanted);
}

std::string_view Argument::bytes() const {
  if (!PyBytes_Check(object)) refuse_type("bytes");
  return {PyBytes_AsString(object), static_cast<size_t>(PyBytes_Size(object))};
}

bool as(const Argument& argument, To<bool>) {
  const int truth = PyObject_IsTrue(argument.object);
  if (truth >= 0) return truth != 0;
  drop_complaint();
  argument.refuse_type("True or False");
}

int as(const Argument& argument, To<int>) {
  constexpr long long largest = 1 << 30;  // So that the library may add two.
  int overflow = 0;
  const long long number = PyLong_AsLongLongAndOverflow(whole_number(argument).get(), &overflow);
  if (overflow != 0 || number <= -largest || number >= largest) argument.refuse_value("within 2**30 of 0");
  return static_cast<int>(number);
}

uint64_t as(const Argument& argument, To<uint64_t>) {
  return PyLong_AsUnsignedLongLongMask(whole_number(argument).get());
}

double as(const Argument& argument, To<double>) {
  const double number = PyFloat_AsDouble(argument.object);
  if (PyErr_Occurred() == nullptr) return number;
  drop_complaint();
  argument.refuse_type("a number");
}

std::string as(const Argument& argument, To<std::string>) {
  if (!PyUnicode_Check(argument.object)) argument.refuse_type("text");
  try {
    return utf8_of(argument.object, "surrogateescape");
  } catch (const PythonError&) {
    drop_complaint();
    argument.refuse_value("valid Unicode");
  }
}

std::string as(const Argument& argument, To<std::string_view>) { return take<std::string>(argument); }

// On Windows, Python's bytes for a path are UTF-8, which is also what the library takes.
std::filesystem::path as(const Argument& argument, To<std::filesystem::path>) {
  constexpr std::string_view allowed = "a path that this system allows";
  PyObject* bytes = nullptr;
  if (PyUnicode_FSConverter(argument.object, static_cast<void*>(&bytes)) == 0) {
    const bool is_of_wrong_type = PyErr_ExceptionMatches(PyExc_TypeError) != 0;
    drop_complaint();
    if (is_of_wrong_type) argument.refuse_type("a path");
    argument.refuse_value(allowed);
  }
  try {
    return PyBytes_AsString(Object(bytes).get());
  } catch (const std::filesystem::filesystem_error&) {
    argument.refuse_value(allowed);
  }
}

Layer as(const Argument& argument, To<Layer>) { return one_of<Layer>(argument, names_up_to(Layer::undecided)); }

SurfaceClass as(const Argument& argument, To<SurfaceClass>) {
  return one_of<SurfaceClass>(argument, names_up_to(static_cast<SurfaceClass>(surface_class_count - 1)));
}

ShaderDialect as(const Argument& argument, To<ShaderDialect>) {
  return one_of<ShaderDialect>(argument, {"guess", "q3", "qfusion"});
}

ObjAxes as(const Argument& argument, To<ObjAxes>) {
  return one_of<ObjAxes>(argument, {"y-up", "z-up", "cartographer"});
}

SampleType as(const Argument& argument, To<SampleType>) {
  return one_of<SampleType>(argument,
                            {"guess", "u8", "u16", "u16be", "i16", "i16be", "f32", "f32be", "terrarium", "mapbox"});
}

Engine as(const Argument& argument, To<Engine>) {
  return one_of<Engine>(argument, {"none", "unity", "unreal", "godot"});
}

std::array<double, 2> as(const Argument& argument, To<std::array<double, 2>>) {
  const auto [x, y] = take_tuple<double, double>(argument, "(x, y)");
  return {x, y};
}

Point as(const Argument& argument, To<Point>) {
  const auto [x, y, z] = take_tuple<double, double, double>(argument, "(x, y, z)");
  return {x, y, z};
}

GridSize as(const Argument& argument, To<GridSize>) {
  const auto [width, height] = take_tuple<int, int>(argument, "(width, height)");
  if (std::min(width, height) < 1) argument.refuse_value("at least (1, 1)");
  return {width, height};
}

SampleCount as(const Argument& argument, To<SampleCount>) {
  const GridSize size = take<GridSize>(argument);
  return {size.width, size.height};
}

GridWindow as(const Argument& argument, To<GridWindow>) {
  const auto [x, y, width, height] = take_tuple<int, int, int, int>(argument, "(x, y, width, height)");
  if (std::min(width, height) < 0 || std::max(width, height) > max_grid_side)
    argument.refuse_value(fmt::format("0 to {} cells a side", max_grid_side));
  return {x, y, {width, height}};
}

GridPlacement as(const Argument& argument, To<GridPlacement>) {
  using Pair = std::array<double, 2>;
  const auto [origin, east, north, cell_size] = take_tuple<Pair, Pair, Pair, double>(argument, "a Placement");
  return {origin, east, north, cell_size};
}

Area as(const Argument& argument, To<Area>) {
  const auto [x0, y0, x1, y1] = take_tuple<double, double, double, double>(argument, "(x0, y0, x1, y1)");
  return {x0, y0, x1, y1};
}

Script as(const Argument& argument, To<Script>) {
  auto [text, source] = take_tuple<std::string, std::string>(argument, "(text, source)");
  return {std::move(text), std::move(source)};
}

Surface as(const Argument& argument, To<Surface>) {
  auto [kind, name] = take_tuple<SurfaceClass, std::string>(argument, "(kind, name)");
  return {kind, std::move(name)};
}

// The library checks that the layers fit the size.
Terrain as(const Argument& argument, To<Terrain>) {
  auto [cells, heights, surfaces, palette, liquids, liquid_heights, holes] =
      take_tuple<GridSize, Block<float>, Block<uint16_t>, std::vector<Surface>, Block<LiquidKind>, Block<float>,
                 Block<uint8_t>>(argument, "a terrain");
  if (std::ranges::any_of(liquids.values, [](LiquidKind kind) { return kind > LiquidKind::slime; }))
    throw Error(ErrorCode::bad_argument, "a terrain's liquids must be places in orogen.LIQUID_KINDS");
  Terrain terrain;
  terrain.cells = cells;
  terrain.heights = std::move(heights.values);
  terrain.surfaces = std::move(surfaces.values);
  terrain.palette = std::move(palette);
  terrain.liquids = std::move(liquids.values);
  terrain.liquid_heights = std::move(liquid_heights.values);
  terrain.holes = std::move(holes.values);
  return terrain;
}

Picture as(const Argument& argument, To<Picture>) {
  auto [size, rgba] = take_tuple<GridSize, Block<uint8_t>>(argument, "a picture");
  return {size.width, size.height, std::move(rgba.values)};
}

}  // namespace orogen::python
