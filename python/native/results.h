// From the library's results to Python's. A struct becomes a tuple, in the order of its class in orogen/_results.py.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <tuple>
#include <variant>

#include "handles.h"

namespace orogen::python {

inline auto members_of(const GridSize& it) { return std::tie(it.width, it.height); }
inline auto members_of(const GridPlacement& it) { return std::tie(it.origin, it.east, it.north, it.cell_size); }
inline auto members_of(const Bounds& it) { return std::tie(it.min, it.max); }
inline auto members_of(const MapInfo& it) { return std::tie(it.game, it.bounds, it.details); }
inline auto members_of(const LiquidLevel& it) { return std::tie(it.kind, it.height); }
inline auto members_of(const Probe& it) {
  return std::tie(it.height, it.surface, it.hole, it.liquid, it.walkable, it.level, it.area);
}
inline auto members_of(const Finding& it) {
  return std::tie(it.severity, it.code, it.message, it.fix, it.file, it.position);
}
inline auto members_of(const StartMeasures& it) {
  return std::tie(it.position, it.player, it.mine, it.trees, it.buildable, it.expansion, it.rival);
}
inline auto members_of(const Change& it) { return std::tie(it.kind, it.message, it.count, it.where); }
inline auto members_of(const Conflict& it) { return std::tie(it.kind, it.message, it.where); }
inline auto members_of(const MergedWorld& it) { return std::tie(it.world, it.conflicts); }
inline auto members_of(const MapObject& it) {
  return std::tie(it.id, it.kind, it.name, it.position, it.yaw, it.scale, it.bounds);
}
inline auto members_of(const RayHit& it) { return std::tie(it.position, it.normal, it.distance, it.material); }
inline auto members_of(const Surface& it) { return std::tie(it.kind, it.name); }
inline auto members_of(const Script& it) { return std::tie(it.text, it.source); }
inline auto members_of(const GalleryScript& it) { return std::tie(it.name, it.title, it.script); }
inline auto members_of(const StepHelp& it) { return std::tie(it.name, it.usage, it.meaning, it.game); }
inline auto members_of(const FormulaHelp& it) { return std::tie(it.signature, it.meaning); }
inline auto members_of(const FormulaExample& it) { return std::tie(it.name, it.text); }
inline auto members_of(const FormulaStatistics& it) { return std::tie(it.min, it.max, it.mean); }

// These give their arrays away.
template <class T>
Block<T> block_of(std::vector<T>& values) {
  return {std::move(values)};
}
inline auto members_of(Picture&& it) { return std::tuple(it.width, it.height, block_of(it.rgba)); }
inline auto members_of(TriangleMesh&& it) {
  return std::tuple(it.material, it.is_liquid, block_of(it.positions), block_of(it.normals), block_of(it.uvs),
                    block_of(it.indices));
}

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Parameters, template <class...> class Template>
inline constexpr bool is_a<Template<Parameters...>, Template> = true;

template <class T>
Object to_python(T&& value);

template <class Tuple>
Object tuple_to_python(Tuple&& items) {
  const auto pack = [](auto&&... item) {
    return Object(PyTuple_Pack(sizeof...(item), to_python(std::forward<decltype(item)>(item)).get()...));
  };
  return std::apply(pack, std::forward<Tuple>(items));
}

template <class Range>
Object list_to_python(Range& items) {
  Object list(PyList_New(0));
  for (auto& item : items) {
    if (PyList_Append(list.get(), to_python(std::move(item)).get()) != 0) throw PythonError();
  }
  return list;
}

template <class T>
Object block_to_python(Block<T> block) {
  const auto address = reinterpret_cast<uintptr_t>(block.values.data());
  const size_t size = block.values.size() * sizeof(T);
  const Object owner = capsule_of(std::make_unique<Block<T>>(std::move(block)), "orogen.memory");
  return Object(PyTuple_Pack(3, owner.get(), to_python(address).get(), to_python(size).get()));
}

inline Object value_to_python(const Value& value) {
  if (const auto* members = std::get_if<Value::Object>(&value.data())) {
    Object dict(PyDict_New());
    for (const auto& [key, member] : *members) {
      if (PyDict_SetItem(dict.get(), to_python(key).get(), value_to_python(member).get()) != 0) throw PythonError();
    }
    return dict;
  }
  return to_python(value.data());
}

// Bytes that are not UTF-8, as in the names of old maps, become surrogates, and find their way back.
inline Object text_to_python(std::string_view text) {
  return Object(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "surrogateescape"));
}

// What is an rvalue is taken.
template <class T>
Object to_python(T&& value) {
  using Plain = std::remove_cvref_t<T>;
  if constexpr (Handle<Plain>) {
    return capsule_of(std::make_unique<Plain>(std::forward<T>(value)), handle_name<Plain>);
  } else if constexpr (std::same_as<Plain, std::monostate>) {
    return Object::none();
  } else if constexpr (std::same_as<Plain, bool>) {
    return Object(PyBool_FromLong(value ? 1 : 0));
  } else if constexpr (std::integral<Plain>) {
    return Object(PyLong_FromLongLong(static_cast<long long>(value)));
  } else if constexpr (std::floating_point<Plain>) {
    return Object(PyFloat_FromDouble(value));
  } else if constexpr (std::is_enum_v<Plain>) {
    return text_to_python(to_string(value));
  } else if constexpr (std::same_as<Plain, std::filesystem::path>) {
    return Object(PyUnicode_DecodeFSDefault(value.string().c_str()));
  } else if constexpr (std::convertible_to<Plain, std::string_view>) {
    return text_to_python(value);
  } else if constexpr (std::same_as<Plain, std::vector<uint8_t>>) {
    return Object(PyBytes_FromStringAndSize(reinterpret_cast<const char*>(value.data()), std::ssize(value)));
  } else if constexpr (std::same_as<Plain, Value>) {
    return value_to_python(value);
  } else if constexpr (is_a<Plain, Block>) {
    return block_to_python(std::forward<T>(value));
  } else if constexpr (is_a<Plain, std::optional>) {
    return value ? to_python(*std::forward<T>(value)) : Object::none();
  } else if constexpr (is_a<Plain, std::variant>) {
    return std::visit([](const auto& held) { return to_python(held); }, value);
  } else if constexpr (requires { std::tuple_size<Plain>::value; }) {
    return tuple_to_python(std::forward<T>(value));
  } else if constexpr (std::ranges::range<Plain>) {
    return list_to_python(value);
  } else {
    return tuple_to_python(members_of(std::forward<T>(value)));
  }
}

}  // namespace orogen::python
