#include "editor/jobs.h"

#include "core/fail.h"

namespace orogen::editor {

Jobs::~Jobs() {
  if (busy() && queue_.front()->kind != Kind::writes) cancel();
}

void Jobs::add(Kind kind, std::string title, Work work) {
  for (const auto& job : queue_) {
    if (kind == Kind::shows && job->kind == Kind::shows) job->report.cancel();
  }
  Job& job = *queue_.emplace_back(std::make_unique<Job>());
  job.kind = kind;
  job.title = std::move(title);
  job.work = std::move(work);
  job.report.on_warning = [this](const Warning& warning) { log_.warn(warning); };
  job.report.on_progress = [&job](std::string_view, double done) { job.progress = static_cast<float>(done); };
  start_next();
}

void Jobs::start_next() {
  if (finishing_) return;
  while (busy() && !queue_.front()->result.valid() && queue_.front()->report.cancelled()) queue_.pop_front();
  if (!busy() || queue_.front()->result.valid()) return;
  Job& job = *queue_.front();
  if (before_each) before_each();
  job.result = std::async(std::launch::async, [&job] { return job.work(job.report); });
}

void Jobs::cancel() {
  for (const auto& job : queue_) job->report.cancel();
}

bool Jobs::is_slow() const {
  return std::chrono::steady_clock::now() - queue_.front()->start > std::chrono::milliseconds(200);
}

bool Jobs::has(Kind kind) const {
  return std::ranges::any_of(queue_, [kind](const auto& job) { return job->kind == kind; });
}

bool Jobs::poll(std::chrono::milliseconds patience) {
  if (!busy() || queue_.front()->result.wait_for(patience) != std::future_status::ready) return false;
  const std::unique_ptr<Job> job = std::move(queue_.front());
  queue_.pop_front();
  finishing_ = true;
  try {
    const std::function<void()> finish = job->result.get();
    if (job->kind == Kind::writes || !job->report.cancelled()) finish();
  } catch (const std::bad_alloc&) {
    log_.add(Tone::error, job->title + ": there is not enough memory for that. Your work is as it was.");
  } catch (const std::exception& error) {
    if (!job->report.cancelled()) log_.add(Tone::error, error.what());
    if (job->report.cancelled() && job->kind == Kind::writes) log_.add(Tone::notice, "Cancelled; nothing was written");
  }
  finishing_ = false;
  start_next();
  return true;
}

}  // namespace orogen::editor
