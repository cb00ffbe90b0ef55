// Keyword arguments, which orogen/_options.py describes, as the library's structs of options.
#include "arguments.h"

namespace orogen::python {
namespace {

class Keywords {
 public:
  explicit Keywords(const Argument& given) : call_(given.call), unread_(PyDict_Copy(given.object)) {}

  // Leaves `option` as it is if the keyword is absent or None.
  template <class T>
  Keywords& read(const char* keyword, T& option) {
    known_.emplace_back(keyword);
    PyObject* const found = PyDict_GetItemString(unread_.get(), keyword);
    if (found == nullptr) return *this;
    const Object value(Py_NewRef(found));
    if (PyDict_DelItemString(unread_.get(), keyword) != 0) throw PythonError();
    if (found != Py_None) option = take<T>({found, keyword, call_});
    return *this;
  }

  void refuse_others() {
    Py_ssize_t position = 0;
    PyObject* keyword = nullptr;
    if (PyDict_Next(unread_.get(), &position, &keyword, nullptr) == 0) return;
    throw WrongType(fmt::format("there is no option '{}'; there are {}",
                                take<std::string>({keyword, "an option's name", call_}), fmt::join(known_, ", ")));
  }

 private:
  Call& call_;
  Object unread_;
  std::vector<std::string_view> known_;
};

}  // namespace

OpenOptions as(const Argument& argument, To<OpenOptions>) {
  OpenOptions options;
  Keywords(argument)
      .read("data", options.data)
      .read("map", options.map)
      .read("dialect", options.dialect)
      .read("cell_size", options.cell_size)
      .read("obj_axes", options.obj_axes)
      .read("parties", options.parties)
      .refuse_others();
  return options;
}

ShapeOptions as(const Argument& argument, To<ShapeOptions>) {
  ShapeOptions options;
  Keywords(argument)
      .read("cells", options.cells)
      .read("z_scale", options.z_scale)
      .read("sea_level", options.sea_level)
      .read("cell_size", options.cell_size)
      .read("seed", options.seed)
      .read("tileset", options.tileset)
      .read("paint", options.paint)
      .read("region", options.region)
      .read("input_size", options.input_size)
      .read("max_error", options.max_error)
      .read("obj_axes", options.obj_axes)
      .read("steps", options.scripts)
      .read("name", options.name)
      .read("author", options.author)
      .read("input_type", options.input_type)
      .read("data", options.data)
      .read("replace", options.replace)
      .read("objects", options.objects)
      .read("max_faces", options.max_faces)
      .read("engine", options.engine)
      .refuse_others();
  return options;
}

EditOptions as(const Argument& argument, To<EditOptions>) {
  EditOptions options;
  Keywords(argument)
      .read("z_scale", options.z_scale)
      .read("seed", options.seed)
      .read("region", options.region)
      .read("input_size", options.input_size)
      .read("input_type", options.input_type)
      .refuse_others();
  return options;
}

RenderOptions as(const Argument& argument, To<RenderOptions>) {
  RenderOptions options;
  GridSize size{options.width, options.height};
  Keywords(argument)
      .read("size", size)
      .read("eye", options.view.eye)
      .read("yaw", options.view.yaw)
      .read("pitch", options.view.pitch)
      .read("fov", options.view.fov)
      .read("top", options.view.top)
      .read("time", options.time)
      .read("frames", options.frames)
      .read("settings", options.settings)
      .refuse_others();
  options.width = size.width;
  options.height = size.height;
  return options;
}

}  // namespace orogen::python
