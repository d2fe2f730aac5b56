#include "classes.hpp"
#include "host.hpp"

namespace underfoot::godot {
namespace {

/// A script's call on a worker. Letting go of it cancels the call, and never waits.
class NativeJob final : public NativeObject {
 public:
  static constexpr const char* class_name = "UnderfootNativeJob";

  NativeJob() = default;
  NativeJob(const NativeJob&) = delete;
  NativeJob& operator=(const NativeJob&) = delete;
  ~NativeJob() override {
    cancel();
    if (job_) keep_until_done(job_, std::move(call_));
  }

  /// `work` returns a Dictionary. Native methods that it calls report the job's progress, and stop if it is cancelled.
  void start(const Callable& work, bool is_slow, double priority) {
    if (job_) throw Error("", "the job has been started already", "");
    if (!work.call("is_valid").as_bool())
      throw Error("", "the job's work cannot be called", "keep its object until it has started");
    call_ = std::make_shared<Call>(Call{work, work.call("get_object")});
    job_ = scheduler().add(is_slow ? Lane::slow : Lane::quick, priority,
                           [call = call_.get()](Progress& /*progress*/) { call->result = call->work.call("call"); });
  }

  [[nodiscard]] bool is_done() const { return job_ && job_->is_done(); }

  /// Waits for the call, and gives what it returned.
  Dictionary finish() {
    if (!job_) throw Error("", "the job has not been started", "");
    scheduler().wait(*job_);
    job_->rethrow();
    return call_->result.converted(Dictionary::variant_type).value_or(Value::dictionary({{"error", "the job failed"}}));
  }

  void cancel() {
    if (job_) job_->cancel();
  }

  [[nodiscard]] Dictionary progress() const {
    const Progress::Status status = job_ ? job_->progress().status() : Progress::Status();
    return Value::dictionary({{"stage", status.stage}, {"done", status.done}});
  }

 private:
  struct Call {
    Value work;
    /// A Callable does not keep its object alive.
    Value target;
    Value result{};
  };

  std::shared_ptr<Call> call_;
  std::shared_ptr<Job> job_;
};

}  // namespace

ClassBinding bind_native_job() {
  using Self = NativeJob;
  return bind_class<Self>({bind_method("start", &Self::start, "work", "is_slow", "priority"),
                           bind_method("is_done", &Self::is_done), bind_method("finish", &Self::finish),
                           bind_method("cancel", &Self::cancel), bind_method("progress", &Self::progress)});
}

}  // namespace underfoot::godot
