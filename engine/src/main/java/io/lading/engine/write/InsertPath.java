package io.lading.engine.write;

/**
 * How a load's INSERT reaches its target.
 *
 * @param hint goes after the target's name
 * @param smallestBatchRows a last chunk smaller than this joins the one before it
 * @param reason why it is, or is not, minimally logged
 */
public record InsertPath(String hint, boolean minimallyLogged, long smallestBatchRows, String reason) {
    public String describe() {
        return (minimallyLogged ? "minimally logged: " : "fully logged: ") + reason;
    }
}
