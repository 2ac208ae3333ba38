package dev.failpath.terraform.config;

import dev.failpath.hcl.Block;
import dev.failpath.hcl.Expr;
import dev.failpath.hcl.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code action_trigger} block in the {@code lifecycle} of a resource. */
public record ActionTrigger(Block block) {
    /** Returns the triggers of a resource in order, without those that have {@code condition = false}. */
    public static List<ActionTrigger> allIn(Resource resource) {
        return Lifecycle.of(resource.body()).body().blocks("action_trigger").stream()
                .filter(block -> !block.body().isSet("condition", false))
                .map(ActionTrigger::new)
                .toList();
    }

    public List<StepPhase> events() {
        return itemsOf("events").stream()
                .flatMap(event -> StepPhase.ofEvent(Expr.keyword(event)).stream())
                .distinct()
                .toList();
    }

    /** The references to actions, such as {@code action.local_command.notify[each.key]}. */
    public List<Expr> actions() {
        return itemsOf("actions").stream()
                .filter(item -> AddressKind.of(addressOf(item)) == AddressKind.ACTION)
                .toList();
    }

    public @Nullable Expr condition() {
        return block.body().value("condition");
    }

    /** The address of the block that one of {@link #actions} names, without a key. */
    public static String addressOf(Expr action) {
        return Reference.in(action).stream()
                .findFirst()
                .filter(reference -> reference.names().size() >= 3)
                .map(reference -> String.join(".", reference.names().subList(0, 3)))
                .orElse("");
    }

    private List<Expr> itemsOf(String argument) {
        return block.body().value(argument) instanceof Expr.Tuple list ? list.items() : List.of();
    }
}
