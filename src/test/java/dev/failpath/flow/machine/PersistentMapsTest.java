package dev.failpath.flow.machine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.pcollections.TreePMap;

class PersistentMapsTest {
    private static final int KEYS = 8;

    @Property(seed = "1", tries = 300)
    void findsTheKeysWhoseValuesDiffer(
            @ForAll("maps") Map<Integer, Integer> mine, @ForAll("maps") Map<Integer, Integer> theirs) {
        var differing = IntStream.range(0, KEYS)
                .boxed()
                .filter(key -> !Objects.equals(mine.get(key), theirs.get(key)))
                .toList();

        assertThat(PersistentMaps.differing(TreePMap.from(mine), TreePMap.from(theirs)))
                .isEqualTo(differing);
    }

    @Provide
    Arbitrary<Map<Integer, Integer>> maps() {
        return Arbitraries.maps(Arbitraries.integers().between(0, KEYS - 1), Arbitraries.of(0, 1))
                .ofMaxSize(KEYS - 2);
    }
}
