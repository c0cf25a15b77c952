"""The pieces that the readers of typed phrases share: words, times, days and durations."""
