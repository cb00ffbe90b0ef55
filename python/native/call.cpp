#include "call.h"

#include "results.h"

namespace orogen::python {
namespace {

// Taking the GIL from a busy thread costs 5 ms, so it is not done at every report of progress.
constexpr std::chrono::milliseconds between_words(50);
// Python's own limit counts no frames of ours, and would let the stack overflow.
constexpr int deepest_callback = 8;

// All guarded by the GIL.
Hooks hooks;
int running_calls = 0;
std::thread::id exiting_thread;

thread_local int own_calls = 0;
thread_local int callback_depth = 0;

// SystemExit ends a thread without a word.
void leave_if_exiting() {
  if (exiting_thread == std::thread::id() || exiting_thread == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw PythonError();
}

Object call_hook(PyObject* hook, std::string_view code, std::string_view message) {
  return Object(PyObject_CallObject(hook, to_python(std::tuple(code, message)).get()));
}

void raise_error(std::string_view code, std::string_view message) {
  try {
    const Object error = call_hook(hooks.make_error, code, message);
    PyErr_SetObject(Object(PyObject_Type(error.get())).get(), error.get());
  } catch (const PythonError&) {  // NOLINT(bugprone-empty-catch): that exception is raised instead.
  }
}

class CallbackScope {
 public:
  CallbackScope() { ++callback_depth; }
  CallbackScope(const CallbackScope&) = delete;
  CallbackScope& operator=(const CallbackScope&) = delete;
  ~CallbackScope() {
    --callback_depth;
    PyGILState_Release(gil_);
  }

 private:
  PyGILState_STATE gil_ = PyGILState_Ensure();
};

}  // namespace

void set_hooks(Hooks given) {
  hooks = {Py_NewRef(given.make_error), Py_NewRef(given.warn), Py_NewRef(given.current_report)};
}

int stop_other_calls() {
  exiting_thread = std::this_thread::get_id();
  return running_calls - own_calls;
}

void forget_other_calls() { running_calls = own_calls; }

PyObject* raise_in_python() {
  try {
    throw;
  } catch (const PythonError&) {
    return nullptr;
  } catch (const Error& error) {
    raise_error(to_string(error.code()), error.what());
  } catch (const WrongType& error) {
    raise_error("bad_type", error.what());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    raise_error("internal", error.what());
  }
  return nullptr;
}

Call::Call() : listener_(PyObject_CallNoArgs(hooks.current_report)) {
  leave_if_exiting();
  if (callback_depth >= deepest_callback)
    throw Error(ErrorCode::limit, fmt::format("callbacks may call Orogen again only {} deep", deepest_callback));
  // With nobody to listen, only Ctrl-C is looked for, and short work need not stop for that.
  if (listener_.get() == Py_None) next_word_ = Clock::now() + between_words;
  report.on_progress = [this](std::string_view task, double done) { hear(task, done); };
  ++running_calls;
  ++own_calls;
}

Call::~Call() {
  --running_calls;
  --own_calls;
}

bool Call::is_called_back() { return callback_depth > 0; }

// Any thread of the work comes here, one at a time. Only the caller's goes on to Python, which handles signals on no
// other, and whose windows may be touched from no other.
void Call::hear(std::string_view task, double done) {
  task_ = task;
  done_ = done;
  has_news_ = true;
  if (std::this_thread::get_id() != caller_ || Clock::now() < next_word_) return;
  call_back([this] { tell_python(); });
  next_word_ = Clock::now() + between_words;
}

void Call::tell_python() {
  if (PyErr_CheckSignals() != 0) throw PythonError();
  if (listener_.get() == Py_None) return;
  const Object task = std::exchange(has_news_, false) ? to_python(task_) : Object::none();
  const Object heard(PyObject_CallMethod(listener_.get(), "_hear", "Od", task.get(), done_));
}

void Call::call_back(const std::function<void()>& python) {
  const CallbackScope scope;
  try {
    if (raised_[0] == nullptr) {
      leave_if_exiting();
      python();
      return;
    }
  } catch (const std::exception&) {
    raise_in_python();
  } catch (const PythonError&) {  // NOLINT(bugprone-empty-catch): it is fetched below.
  }
  // Another thread's callback may have failed meanwhile, and the first one counts.
  if (raised_[0] == nullptr) PyErr_Fetch(&raised_[0], &raised_[1], &raised_[2]);
  PyErr_Clear();
  report.cancel();
  throw Error(ErrorCode::cancelled, "the work was cancelled");
}

void Call::run(const std::function<void()>& work) {
  if (listener_.get() != Py_None) tell_python();  // It may be cancelled already.
  std::exception_ptr failure;
  PyThreadState* const thread = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    failure = std::current_exception();
  }
  PyEval_RestoreThread(thread);

  if (raised_[0] != nullptr) {
    PyErr_Restore(raised_[0], raised_[1], raised_[2]);
    throw PythonError();
  }
  for (const Warning& warning : report.warnings()) call_hook(hooks.warn, warning.code, warning.message);
  if (failure) std::rethrow_exception(failure);
  // The work is done and its files are written, so this last word comes too late to cancel it.
  if (has_news_ && listener_.get() != Py_None) {
    const Object heard(PyObject_CallMethod(listener_.get(), "_tell", "Od", to_python(task_).get(), done_));
  }
}

}  // namespace orogen::python
