//! Background jobs.

use std::sync::Arc;
use std::sync::mpsc::channel;

use barrow_engine::jobs::Job;

fn finish<Q: PartialEq, T: Send + 'static>(job: &mut Job<Q, T>) {
    while job.progress().is_some() {
        job.poll();
        std::thread::yield_now();
    }
}

#[test]
fn a_new_question_cancels_the_old_and_only_the_last_is_answered() {
    let mut job = Job::new(Arc::new(|| {}));
    job.ask(1, |progress| {
        std::iter::repeat_with(std::thread::yield_now).find(|()| progress.is_cancelled()).map_or("", |()| "stale")
    });
    job.ask(2, |_| "skipped");
    job.ask(3, |_| "current");
    finish(&mut job);
    assert_eq!((job.answer_to(&1), job.answer_to(&2), job.answer_to(&3)), (None, None, Some(&Ok("current"))));
}

#[test]
fn an_old_answer_is_not_that_of_a_new_question() {
    let (mut job, (release, held)) = (Job::new(Arc::new(|| {})), channel());
    job.ask(1, |_| 10);
    finish(&mut job);
    job.ask(2, move |_| held.recv().unwrap());
    assert_eq!((job.answer_to(&2), job.last()), (None, Some((&1, &Ok(10)))));
    release.send(20).unwrap();
    finish(&mut job);
    assert_eq!(job.answer_to(&2), Some(&Ok(20)));
}

#[test]
fn work_that_panics_answers_with_an_error_and_wakes_the_window() {
    let (wake, woken) = channel();
    let mut job = Job::<_, ()>::new(Arc::new(move || wake.send(()).unwrap()));
    job.ask(1, |_| std::panic::resume_unwind(Box::new(())));
    woken.recv().unwrap();
    assert!(job.poll() && job.answer_to(&1).unwrap().is_err());
}
