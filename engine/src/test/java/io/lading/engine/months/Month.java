package io.lading.engine.months;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/**
 * Thirty days of one load.
 *
 * @param variant settles what the scenario leaves open, such as whether files are archived
 */
record Month(int seed, Scenario scenario, long variant, List<Happening> happenings) {
    private static final int DAYS = 30;

    /** It has dice of its own, so that it stays much the same when others are taken out. */
    record Happening(int day, Event event, long dice) {
        @Override
        public String toString() {
            return "day " + day + " " + event;
        }
    }

    static Month of(int seed) {
        SplittableRandom dice = new SplittableRandom(seed);
        Scenario scenario = Scenario.values()[seed % Scenario.values().length];
        List<Happening> happenings = new ArrayList<>();
        for (int day = 1; day <= DAYS; day++) {
            for (Event event : day(scenario.readsFiles() ? Event.Side.FILES : Event.Side.TABLE, dice)) {
                happenings.add(new Happening(day, event, dice.nextLong()));
            }
        }
        happenings.add(new Happening(DAYS, Event.RUN, 0));
        return new Month(seed, scenario, dice.nextLong(), happenings);
    }

    private static List<Event> day(Event.Side source, SplittableRandom dice) {
        List<Event> events = new ArrayList<>();
        for (int left = 1 + dice.nextInt(3); left > 0; left--) {
            events.add(Event.draw(source, dice));
        }
        if (dice.nextInt(8) == 0) {
            events.add(Event.draw(Event.Side.OPERATOR, dice));
        }
        Event run = Event.draw(Event.Side.RUNS, dice);
        events.add(run);
        if (run == Event.CANCELLED_RUN) {
            if (dice.nextInt(3) > 0) {
                events.add(Event.draw(Event.Side.OPERATOR, dice));
            }
            // Or else it is left overnight.
            if (dice.nextInt(3) > 0) {
                events.add(dice.nextInt(4) > 0 ? Event.RESUME : Event.RUN);
            }
        }
        return events;
    }

    /** A month that still fails, and would not without any one of its happenings. */
    Month shrunk(Predicate<Month> fails) {
        Month least = this;
        int span = Math.max(1, happenings.size() / 2);
        while (true) {
            int before = least.happenings.size();
            for (int end = before; end > 0; end -= span) {
                List<Happening> rest = new ArrayList<>(least.happenings);
                rest.subList(Math.max(0, end - span), end).clear();
                Month smaller = new Month(seed, scenario, variant, rest);
                least = fails.test(smaller) ? smaller : least;
            }
            if (span == 1 && least.happenings.size() == before) {
                return least;
            }
            span = Math.max(1, span / 2);
        }
    }

    Month upTo(int count) {
        return new Month(seed, scenario, variant, happenings.subList(0, count));
    }
}
