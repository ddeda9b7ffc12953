#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace bench {

/// Threads that share a job. They are awake when it comes, as a game's workers are in mid-frame.
class Crew {
public:
    /// `job` gets the numbers from 0 to `size - 1`, and 0 is the calling thread's.
    Crew(std::uint32_t size, std::function<void(std::uint32_t)> job);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    /// Returns once all threads are spinning.
    void wake();
    /// After `wake`: runs the job on all threads, and waits for them.
    void run();

private:
    void serve(std::uint32_t number);

    std::function<void(std::uint32_t)> job_;
    std::mutex mutex_;
    std::condition_variable alarm_;
    std::uint64_t woken_ = 0;
    std::atomic<std::uint64_t> started_ = 0;
    std::atomic<std::size_t> busy_ = 0;
    std::atomic<bool> closing_ = false;
    std::vector<std::jthread> threads_;
};

}  // namespace bench
