package dev.failpath.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failpath.terraform.config.ProviderData;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProviderDataTest {
    @ParameterizedTest
    @CsvSource({
        "aws_instance, true",
        "google_compute_instance, true",
        "azurerm_linux_virtual_machine, true",
        "aws_db_instance, false",
        "google_compute_instance_group, false"
    })
    void aStarStandsForTheStartOfAMachineType(String type, boolean isMachine) {
        assertThat(ProviderData.isMachineType(type)).isEqualTo(isMachine);
    }

    @ParameterizedTest
    @CsvSource({"aws_db_instance, password, true", "random_password, result, true", "random_string, result, false"})
    void anAttributeIsSensitiveForAllTypesOrForOne(String type, String attribute, boolean isSensitive) {
        assertThat(ProviderData.isSensitive(type, attribute)).isEqualTo(isSensitive);
    }
}
