#include "harness/crew.h"

namespace bench {

Crew::Crew(std::uint32_t size, std::function<void(std::uint32_t)> job) : job_(std::move(job)) {
    for (std::uint32_t number = 1; number < size; ++number)
        threads_.emplace_back([this, number] { serve(number); });
}

Crew::~Crew() {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    alarm_.notify_all();
}

void Crew::wake() {
    {
        const std::scoped_lock lock(mutex_);
        ++woken_;
    }
    alarm_.notify_all();
    while (busy_ < threads_.size()) std::this_thread::yield();
}

void Crew::run() {
    ++started_;
    job_(0);
    while (busy_ > 0) std::this_thread::yield();
}

void Crew::serve(std::uint32_t number) {
    for (std::uint64_t turn = 1;; ++turn) {
        {
            std::unique_lock lock(mutex_);
            alarm_.wait(lock, [&] { return woken_ >= turn || closing_; });
        }
        ++busy_;
        while (started_ < turn && !closing_) std::this_thread::yield();
        if (closing_) return;
        job_(number);
        --busy_;
    }
}

}  // namespace bench
